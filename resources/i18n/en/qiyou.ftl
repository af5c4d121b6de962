## Names

app-name = Qiyou
game-xiangqi = Xiangqi
game-gomoku = Gomoku
game-tictactoe = Tic-tac-toe
colour-red = Red
colour-black = Black
colour-white = White
colour-x = X
colour-o = O
role-general = general
role-advisor = advisor
role-elephant = elephant
role-horse = horse
role-chariot = chariot
role-cannon = cannon
role-pawn = pawn
terms-size = { $size } × { $size }
terms-set-position = from a set position
terms-you-first = You play { $colour } and move first
terms-you-second = You play { $colour } and move second

## Refused moves

refused-unreadable-xiangqi = That is not a move. Write it like h2e2, C2=5 or 炮二平五.
refused-unreadable-point = That is not a point. Write a letter and a number, like b2.
refused-game-over = The game is over.
refused-off-board = That is off the board.
refused-point-taken = That point is taken.
refused-no-piece = There is no piece there.
refused-not-your-piece = That piece belongs to the other side.
refused-own-piece = Your own piece stands there.
refused-general-shape = The general moves one step along a line.
refused-advisor-shape = The advisor moves one step diagonally.
refused-elephant-shape = The elephant moves exactly two steps diagonally.
refused-horse-shape = The horse moves one step straight, then one diagonally.
refused-chariot-shape = The chariot moves in a straight line.
refused-cannon-shape = The cannon moves in a straight line.
refused-pawn-shape = A pawn moves one step, and never back.
refused-path-blocked = Another piece is in the way.
refused-horse-leg = The horse's leg is blocked.
refused-elephant-eye = The elephant's eye is blocked.
refused-elephant-river = The elephant cannot cross the river.
refused-leaves-palace = The general and advisors must stay in the palace.
refused-cannon-screen = The cannon captures by jumping exactly one piece.
refused-pawn-before-river = A pawn moves sideways only after crossing the river.
refused-self-check = Your general would be in check.
refused-still-in-check = Your general would still be in check.
refused-facing-generals = The two generals would face each other.
refused-no-such-piece = You have no such piece there. Check its file.
refused-ambiguous = Two pieces can do that. Say front (+) or rear (-), as in R+=8.
refused-not-your-turn = It is not your turn.
refused-out-of-step = The two copies of this game differ, so it cannot go on as it is.

## Positions

fen-refused = That position cannot be used. { $cause }
fen-rank-count = A FEN has 10 ranks with / between them; this has { $count }.
fen-rank-width = Rank { $rank } from the top does not add up to 9 points.
fen-letter = “{ $letter }” is no piece. The letters are K A B N R C P, or E and H.
fen-side = After the board, write w or r for Red to move, or b for Black.
fen-counter = It may end in two whole numbers at most, such as “- - 0 1”.
fen-no-general = { $colour } has no general.
fen-too-many = { $colour } has more of one piece than a set holds: the { $role }.
fen-misplaced = { $colour }'s { $role } could never reach { $point }.
fen-generals-face = The two generals face each other.
fen-check-ignored = The side that has just moved is in check. Change who is to move.

## The state of a game

turn-yours = Your move
turn-theirs = Waiting for { $name }
turn-colour = { $colour } to move
turn-check = Check!
result-you-win = You win
result-name-wins = { $name } wins
result-colour-wins = { $colour } wins
result-draw = Draw
result-none = No result
reason-checkmate = Checkmate
reason-stalemate = { $loser } has no legal move
reason-five = Five in a row
reason-three = Three in a row
reason-full-board = The board is full
reason-too-long = The game reached the limit of 10,000 moves
reason-resignation = { $loser } resigned
reason-both-resigned = Both resigned at the same moment
peer-silent = { $name } is not answering. Reconnecting…
peer-back = { $name } is connected again.
peer-left = { $name } has left.
rift-illegal-entry = One side received a move that breaks the rules.
rift-forgotten-entry = One side has lost part of the game, perhaps by restoring a backup.
rift-unknown-game = One side no longer has this game.
rift-unknown-entry = One side's Qiyou is too old for this game. Both should update it.
rift-different-logs = The two sides hold different moves.

## Invitations

invited = { $name } invites you to play { $game }
invitation-withdrawn = The invitation from { $name } was cancelled or ran out.
invitation-accepted = Accepted. Waiting for { $name } to start the game…
invitation-calling = Calling { $to }…
invitation-no-answer-yet = No answer from { $to } yet. Check the address, and that Qiyou is open there. Still trying…
invitation-delivered = Waiting for { $to } to accept…
address-empty = Type your friend's address first. It is on their Home screen.
address-malformed = That is not an address. It should look like 192.168.1.5:8888; copy it from your friend's Home screen.
address-port = The port after the colon must be a number from 1 to 65535, such as 8888.
address-not-one-machine = That address is not one computer's. Use the one on your friend's Home screen.
failed-name-not-found = No computer was found by the name in { $to }. Check the spelling, or use your friend's IP address.
failed-unreachable = { $to } cannot be reached from the address Qiyou listens on. Try your friend's IPv4 address, or start Qiyou without --bind.
failed-own-address = { $to } is your own address. Type your friend's instead, or send them yours so that they invite you.
failed-incompatible = { $to } runs a version of Qiyou that cannot play with this one. Both of you should update to the latest.
failed-no-answer = No answer from { $to }. Check the address, that Qiyou is open there and allowed through the firewall, and that you are on the same network. Or let your friend invite you.
failed-unanswered = { $to } got your invitation but did not answer in time. Invite again when they are at the screen.
failed-declined = { $to } declined your invitation. You could suggest another game, or try later.
failed-unknown-terms = The Qiyou that { $to } runs does not know this game or these terms. Ask them to update it, or choose others.
failed-too-many = { $to } already has 8 invitations waiting, which is the limit. Try again in a few minutes.
failed-peer-left = { $to } closed Qiyou before answering. Invite again once it is open.

## The port and the profile

port-taken = Port { $port } is taken by another program. Close that program, or choose another port.
port-refused = The system does not let Qiyou use port { $port }. Choose another, above 1024.
port-not-our-address = { $ip } is not an address of this computer. Correct --bind, or leave it out.
port-other = The network port could not be opened ({ $cause }). Check the network, then start Qiyou again.
port-moved = Port { $wanted } was not free, so Qiyou uses { $port }. Give your friend the whole address, with the port.
store-no-folder = The system names no folder for your data. Start Qiyou with --profile and a folder.
store-too-many-copies = Qiyou is already open 9 times, which is the limit. Close one and try again.
store-full = The disk is full, so { $path } cannot be written. Free some space.
store-read-only = Qiyou is not allowed to write to { $path }. Make it writable, or choose another folder with --profile.
store-damaged = { $path } is damaged, and has been left as it is. Restore it from a backup, or move it away to start afresh.
store-newer = { $path } comes from a newer Qiyou, and has been left as it is. Update Qiyou to use it.
store-other = { $path } could not be used ({ $cause }). Check the disk, or choose another folder with --profile.
settings-unusable = { $cause } Until then, changes to settings are not saved.
settings-bad-values = These settings could not be read, so the usual values are used: { $keys }. Choose them again, or correct { $path }.

## Starting the window

no-window-display = There is no display to open a window on. Start Qiyou from a desktop, or set DISPLAY.
no-window-library = The window needs libraries that are not installed. On Debian or Ubuntu: sudo apt install { $packages }
no-window-failed = The window could not be opened ({ $cause }).
no-window-built = This Qiyou was built without its window. Build it with the default features to get one.
no-window-terminal =
    You can also play in this terminal:
      qiyou play xiangqi
      qiyou listen
      qiyou invite ADDRESS gomoku
      qiyou --help
second-title = Qiyou is already open
second-text = You can open it once more as “{ $name }”, a second player with their own games. It is a good way to try an invitation on one computer.
second-play = Play as a second player
second-notice = Qiyou is already open, so this copy plays as “{ $name }”, with its own key, games and port.
start-failed = Qiyou cannot start
start-retry = Try again

## The window

nav-play = Play
nav-board = Board
nav-settings = Settings
nav-flip = Flip
button-accept = Accept
button-decline = Decline
button-cancel = Cancel
button-close = Close
button-ok = OK
button-continue = Continue
more-invitations = { $count } more waiting
home-new-game = New game
home-opponent = Opponent
home-friend = Friend
home-same-screen = Same screen
home-side = Your side
home-moves-first = { $colour } moves first
home-random = Random
home-size = Board size
home-address = Your friend's address
home-no-account = No account needed
home-address-hint = host or IP:port
home-invite = Invite
home-same-screen-text = Two people take turns at this computer.
home-start = Start
home-own-address = Your address
home-other-addresses = Also reachable at
home-only-this-computer = Only this computer can reach you. To play a friend, join a network.
home-copy = Copy
home-copied = Copied
home-how = Playing a friend
home-how-1 = Both of you open Qiyou, on the same network.
home-how-2 = One of you types the other's address and invites.
home-how-3 = The other accepts, and the game begins.
home-games = Your games
table-you = { $name } (you)
table-connected = Connected · { $millis } ms
table-silent = Not answering
table-left = Has left
table-to-move = to move
table-waiting = waiting
table-moves = Moves
table-no-moves = No moves yet
table-hint-slide = Click a piece, then where it goes; or drag it.
table-hint-place = Click an empty place on the board.
table-hint-wait = Their move will appear on the board.
table-hint-left = You can wait for them here, or leave the game.
table-hint-silent = Reconnecting. The game goes on once the link is back.
table-peer-silent = { $name } is not answering
table-peer-left = { $name } has left
table-out-of-step = The game is out of step
table-resign = Resign
table-leave = Leave
table-restart = Restart
confirm-resign = Resign this game?
confirm-resign-text = { $name } will win.
confirm-restart = Start again?
confirm-restart-text = The board will be cleared for a new game.
confirm-leave = Leave this game?
confirm-leave-text = The game will stop without a result.
confirm-stay = Keep playing
settings-name = Your name
settings-name-text = Your friend sees it on your invitation.
settings-language = Language
settings-theme = Appearance
settings-system = As the system
settings-light = Light
settings-dark = Dark
settings-notation = Xiangqi notation
settings-port = Port
settings-port-text = Friends reach you at UDP port { $port }. Change it only if you need to.
settings-port-apply = Use this port
settings-port-invalid = A port is a number from 1 to 65535, such as 8888.
settings-second-player = You are the second player on this computer, so changes last until this window closes.

## The terminal

term-listening = Waiting for an invitation as { $name }. Your address: { $address }
term-answer = Type accept or decline.
term-started = { $game } with { $name }.
term-help-hint = Type a move, such as { $example }, or help.
term-moved = { $number }. { $colour }: { $played }
term-result = { $result }. { $reason }.
term-after-game = Type quit to leave.
term-confirm-resign = Type resign again to give up this game.
term-no-game = No game has started yet. Type help to see what you can do.
term-nothing-to-answer = There is nothing to accept or decline.
term-help =
    Type one of these, then Enter:
      a move: h2e2, C2=5 or 炮二平五 in Xiangqi; b2 or 2,2 in the other games
      accept, decline: answer an invitation
      board: show the board again
      resign: give up the game
      quit: leave; your friend is told
term-legal = Legal moves ({ $count }): { $moves }
term-bad-move = Move { $number }, “{ $played }”, cannot be played. { $cause }
term-bad-stone = No stone can be set up on “{ $point }”. { $cause }

## The command line

usage-wrong-game = { $flag } does not go with { $game }. Leave it out.
usage-size = The size is a number from 5 to 22.
usage-name = A name needs at least one visible character.
usage-unknown = Qiyou does not know “{ $word }”.
usage-missing = Something is missing: { $what }
usage-value = “{ $value }” does not fit { $what }.
usage-choices = Choose from: { $choices }
usage-other = That command cannot be read.
usage-see-help = Add --help to see how to use it.
help-usage = Usage:
help-commands = Commands
help-arguments = Arguments
help-options = Options
help-help = Show this help
help-version = Show the version
help-about = Play Xiangqi, Gomoku and tic-tac-toe with a friend. With no command, the window opens.
help-play = Play in this terminal, two people taking turns
help-invite = Invite a friend, then play
help-listen = Wait for an invitation, then play
help-show = Print a position and the referee's view of it
help-perft = Count Xiangqi move paths
help-profile = The folder for settings, key and games
help-port = The UDP port; 0 takes any free one
help-bind = Listen on this address only
help-name = Your name, as your friend sees it
help-lang = The language
help-json = Write JSON, one object a line
help-game = Which game
help-side = The side you play
help-rules = The Gomoku rules
help-size = The Gomoku board's size, from 5 to 22 (15)
help-fen = The Xiangqi position to start from
help-vs = Who the opponent is
help-address = Your friend's address: a host or an IP, with :port unless it is 8888
help-timeout = How long to wait for an answer
help-accept = Accept an invitation without asking
help-black = Black stones to set up, such as h8,i9
help-white = White stones to set up
help-moves = Moves to play first, with spaces between them
help-depth = How many moves deep
