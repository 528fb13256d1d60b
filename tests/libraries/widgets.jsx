import {
  Autocomplete, Button, Dialog, DialogTitle, FormControlLabel, Menu, MenuItem, Popover, Slider, Switch, TextField,
} from "@mui/material";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DateCalendar } from "@mui/x-date-pickers/DateCalendar";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import dayjs from "dayjs";
import IMask from "imask";
import { useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";

const SIX = [0, 1, 2, 3, 4, 5];

function App() {
  const [state, setState] = useState({ food: "", film: null, volume: 20, code: "", digits: SIX.map(() => "") });
  const [anchor, setAnchor] = useState(null);
  const set = (changes) => setState((old) => ({ ...old, ...changes }));
  const card = useRef(null);
  window.state = state;
  useEffect(() => {
    window.mask = IMask(card.current, { mask: "0000 0000 0000 0000" });
  }, []);
  const setDigit = (at, { target }) => {
    set({ digits: state.digits.with(at, target.value) });
    if (target.value) target.nextElementSibling?.focus();
  };
  return (
    <div style={{ display: "grid", gridTemplateColumns: "300px 300px", gap: 16 }}>
      <TextField select label="Food" value={state.food} onChange={(event) => set({ food: event.target.value })}>
        {["Salad", "Pizza", "Green curry", "Red curry"].map((food) => <MenuItem key={food} value={food}>{food}</MenuItem>)}
      </TextField>
      <Autocomplete
        options={["Alien", "Aliens", "The Godfather", "Toy Story 2", "Toy Story 3"]}
        onChange={(_, film) => set({ film })}
        renderInput={(params) => <TextField {...params} label="Film" />}
      />
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DatePicker label="Start" onChange={(day) => set({ start: day?.format("YYYY-MM-DD") })} />
        <label>Arrival <input readOnly value={state.arrival ?? ""} onClick={() => set({ picking: true })} /></label>
        <Popover open={!!state.picking} anchorEl={document.body}>
          <DateCalendar
            referenceDate={dayjs("2025-01-10")} showDaysOutsideCurrentMonth
            onChange={(day) => set({ arrival: day.format("YYYY-MM-DD"), picking: false })}
          />
        </Popover>
      </LocalizationProvider>
      <Slider aria-label="Volume" value={state.volume} onChange={(_, volume) => set({ volume })} />
      <TextField label="Card number" inputRef={card} />
      <div style={{ position: "relative" }}>
        {SIX.map((at) => <span key={at} style={{ border: "1px solid", padding: 12 }}>{state.code[at]}</span>)}
        <input
          aria-label="Code" autoComplete="one-time-code" maxLength={6} value={state.code}
          style={{ position: "absolute", inset: 0, opacity: 0 }}
          onChange={(event) => set({ code: event.target.value.replace(/\D/g, "") })}
        />
      </div>
      <fieldset>
        <legend>Backup key</legend>
        {SIX.map((at) => (
          <input
            key={at} aria-label={`Digit ${at + 1}`} maxLength={1} style={{ width: 20 }}
            value={state.digits[at]} onChange={(event) => setDigit(at, event)}
          />
        ))}
      </fieldset>
      <FormControlLabel label="Dark mode" control={<Switch onChange={(_, dark) => set({ dark })} />} />
      <Button aria-haspopup="menu" onClick={(event) => setAnchor(event.currentTarget)}>Account</Button>
      <Menu open={!!anchor} anchorEl={anchor} onClose={() => setAnchor(null)}>
        <MenuItem onClick={() => (setAnchor(null), set({ asking: true }))}>Profile</MenuItem>
      </Menu>
      <Dialog open={!!state.asking}>
        <DialogTitle>Your profile</DialogTitle>
        <TextField label="Nickname" onChange={(event) => set({ nickname: event.target.value })} />
        <Button onClick={() => set({ asking: false })}>Keep</Button>
      </Dialog>
    </div>
  );
}

createRoot(document.getElementById("app")).render(<App />);
