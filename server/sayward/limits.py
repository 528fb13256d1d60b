"""The most that Sayward takes on. docs/limits.md says what happens past each."""

MOST_MESSAGE_BYTES = 64 * 2**20
MOST_HANDSHAKE_BYTES, HANDSHAKE_SECONDS = 2000, 10
# Rates are averaged over this long, so that a large page or a stall's backlog passes.
RATE_WINDOW_SECONDS = 60
MOST_MESSAGES_A_SECOND = 500
MOST_BYTES_A_SECOND = 20 * 2**20
MOST_SOUND_SECONDS_A_SECOND = 10
MOST_CONNECTIONS_A_PERSON = 4
MOST_WAITING_COMMANDS = 8
# A command that could not begin within this long would come as a surprise.
LATEST_COMMAND_SECONDS = 30
# After this long, a "yes" is more likely meant for someone else.
LATEST_ANSWER_SECONDS = 60

# These four count a page's frames too, and extension/protocol.js repeats them.
MOST_ELEMENTS = 150_000
MOST_TEXT_CHARACTERS = 5_000_000
MOST_MARKUP_BYTES = 30_000_000
MOST_NESTING = 2000
MOST_CONTROLS = 30_000
MOST_FIELDS = 5000
MOST_OPTIONS = 50_000
# Parts of the page that are visited, and characters that are copied in tens, to name its controls.
MOST_NAMING_STEPS = 4_000_000
# A longer name is cut to this.
MOST_NAME_CHARACTERS = 5000
MOST_SAVED_PAGE_BYTES = 20_000_000

MOST_RECORDING_SECONDS = 120
MOST_UTTERANCE_SECONDS = 60
# Far more than one breath holds, and few enough to parse at once.
MOST_UTTERANCE_CHARACTERS = 4000
