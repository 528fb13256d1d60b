"""Names for practice sites. Training and benchmarks share no section and no place."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Vocabulary:
    # Each section's places, each with another way of asking for it.
    sections: dict[str, dict[str, str]]
    # Names that say nothing of what they hold.
    vague: list[str]
    row_actions: list[str]


def _read(sections: dict[str, str], vague: str, row_actions: str) -> Vocabulary:
    places = {name: dict(place.split("=") for place in listed.split(", ")) for name, listed in sections.items()}
    return Vocabulary(places, vague.split(", "), row_actions.split(", "))


TRAINING = _read(
    {
        "Settings": "Notifications=alerts, Language=languages, Appearance=theme, Accessibility=screen reader options, "
        "Time zone=local time, Shortcuts=hotkeys",
        "Billing": "Invoices=bills, Payment methods=credit cards, Tax forms=taxes, Receipts=proof of purchase, "
        "Price plans=pricing",
        "Help": "Contact us=contact details, Tutorials=lessons, Known issues=known problems, User guide=manual, "
        "Community forum=discussion board",
        "Company": "Careers=jobs, Press releases=news releases, Investors=shareholders, Our history=heritage, "
        "Leadership=management",
        "Shop": "Laptops=notebook computers, Headphones=earphones, Cameras=photography, Gift cards=vouchers, "
        "Televisions=TVs, Printers=printing",
        "Library": "Audiobooks=spoken books, Magazines=periodicals, Reading lists=book lists, Loans=borrowed items, "
        "Reservations=holds",
        "Security": "Password=passcode, Trusted devices=known devices, Recovery codes=backup codes, "
        "Login history=recent logins, Fingerprint=biometrics",
        "Courses": "Timetable=schedule, Grades=marks, Assignments=homework, Lecture notes=class notes, Exams=tests",
        "Reports": "Revenue=income, Visitors=traffic, Inventory=stock levels, Forecasts=predictions, Expenses=costs",
    },
    "More, Other, General, Advanced, Extras, Basics, Tools, Options, Resources, Explore, Hub, Workspace, Data, "
    "Essentials, Misc, Overview, Directory, Corner",
    "Rename, Share, Duplicate, Archive, Print",
)
HELD_OUT = _read(
    {
        "Account": "Privacy=data protection, Addresses=where I live, Linked apps=connected applications, "
        "Profile photo=avatar, Newsletters=mailing lists",
        "Travel": "Flights=plane tickets, Hotels=accommodation, Car hire=car rental, Baggage=luggage, "
        "Visas=entry permits",
        "Health": "Prescriptions=medication, Appointments=doctor visits, Test results=lab results, "
        "Vaccinations=immunisations, Allergies=allergic reactions",
        "Council": "Recycling=waste collection, Parking permits=car permits, Elections=voting, Schools=education, "
        "Roadworks=road repairs",
        "Banking": "Statements=transaction records, Mortgages=home loans, Savings=deposits, "
        "Exchange rates=currency rates, Pensions=retirement",
        "Garden": "Seeds=seedlings, Lawn mowers=grass cutters, Compost=fertiliser, Greenhouses=glasshouses, "
        "Fences=fencing",
        "Sport": "Fixtures=upcoming matches, League table=standings, Swimming=pool, Coaching=trainers, Cycling=biking",
    },
    "More, Further, Additional, Everything else, Services, Topics, Centre, Main, Popular, Featured, Various, "
    "Selected, Everyday, Special, Collection, Index, Portal, Desk",
    "Forward, Export, Flag, Move, Snooze",
)
