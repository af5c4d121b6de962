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
terms-you-open = You lay the first stone; colours are settled in the opening
terms-they-open = Your opponent lays the first stone; colours are settled in the opening
rules-freestyle = Freestyle
rules-standard = Standard
rules-renju = Renju
rules-caro = Caro
opening-free = Free
opening-pro = Pro
opening-swap2 = Swap2
opening-taraguchi = Taraguchi-10
handicap-horse = A horse
handicap-two-horses = 2 horses
handicap-chariot = A chariot
handicap-nine = 9 pieces
terms-handicap = Red's handicap: { $handicap }
action-pass = pass
action-swap = swap
action-keep = keep
action-offer = offer { $point }
action-pick = pick { $point }
terms-increment = { $minutes } min + { $seconds } s
terms-minutes = { $minutes } min each
terms-each-move = { $seconds } s a move
player-number = Player { $number }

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
refused-forbidden = That point is forbidden for Black: it makes { $foul }.
refused-no-passing = Passing is allowed only in Renju, once the opening is over.
refused-outside-area = This stone must go { $area }.
refused-must-place = There is nothing to choose now. Place a stone.
refused-must-choose = Make your choice first: swap colours, or stay with yours.
refused-must-offer = Go on offering fifth moves until there are ten.
refused-must-pick = Pick one of the ten offered points.
refused-already-offered = That point is offered already.
refused-symmetric = That point mirrors one already offered, so it is the same move. Offer another.
refused-not-your-turn = It is not your turn.
refused-out-of-step = The two copies of this game differ, so it cannot go on as it is.
refused-in-step = Both copies of the game agree, so there is nothing to adopt.
refused-no-copy = Your opponent has no copy to take. Ask them to use yours.
refused-paused = The game is paused.
refused-not-paused = The game is not paused.
refused-wrong-time = The time has run out.
refused-nothing-to-take-back = There is no move to take back.
refused-no-such-offer = That offer is no longer open.
refused-not-over = A rematch comes after the game. Finish this one first.
refused-too-early-to-claim = You can claim the game only after waiting 5 minutes for your opponent.
refused-not-connected = Your opponent is not connected. Try again when they are back.
refused-no-peer = That is only for a game with a friend over the network.
refused-no-hint = Hints are only for games against the computer.
refused-nothing-to-retry = That is only for when an outside engine has failed.
refused-too-fast = Too fast: the limit is 5 messages or offers a second. Wait a moment.
refused-too-long = A message holds 500 characters at most. Send it in parts.
refused-nothing-to-say = Write something to say first.

## Positions

fen-refused = That position cannot be used. { $cause }
fen-rank-count = A FEN has 10 ranks with / between them; this has { $count }.
fen-rank-width = Rank { $rank } from the top does not add up to 9 points.
fen-letter = "{ $letter }" is no piece. The letters are K A B N R C P, or E and H.
fen-side = After the board, write w or r for Red to move, or b for Black.
fen-counter = It may end in two whole numbers at most, such as "- - 0 1".
fen-no-general = { $colour } has no general.
fen-too-many = { $colour } has more of one piece than a set holds: the { $role }.
fen-misplaced = { $colour }'s { $role } could never reach { $point }.
fen-pawns-stacked = { $colour } has two pawns on file { $file } that have not crossed the river.
fen-generals-face = The two generals face each other.
fen-check-ignored = The side that has just moved is in check. Change who is to move.
fen-already-over = The game would be over before it began: a mate, or a draw by rule.

## The state of a game

turn-yours = Your move
turn-theirs = Waiting for { $name }
turn-computer = The computer is thinking...
turn-engine-failed = The engine gave no move
turn-colour = { $colour } to move
turn-check = Check!
turn-player = Player { $number }'s turn
result-you-win = You win
result-you-lose = You lose
result-replaced = Your earlier copy
turn-paused = Paused
turn-low-time = Your time is running low: { $time }
result-colour-wins = { $colour } wins
result-draw = Draw
result-none = No result
reason-checkmate = Checkmate
reason-stalemate = { $loser } has no legal move
reason-perpetual-check = { $loser } checked perpetually
reason-perpetual-chase = { $loser } chased perpetually
reason-repetition = The same position came a third time
reason-sixty-moves = 60 moves each without a capture
reason-no-attackers = Neither side has a piece that can cross the river
reason-both-passed = Both sides passed
reason-five = Five in a row
reason-three = Three in a row
reason-full-board = The board is full
reason-too-long = The game reached the limit of 10,000 moves
reason-resignation = { $loser } resigned
reason-both-resigned = Both resigned at the same moment
reason-time = { $loser } ran out of time
reason-agreement = By agreement
reason-aborted = The game was aborted
reason-claim = Claimed by { $winner } alone, after 5 minutes of waiting
reason-both-claimed = Each side claimed the game
reason-replaced = Kept when you took your opponent's copy
peer-silent = { $name } is not answering. Reconnecting...
peer-back = { $name } is connected again.
peer-left = { $name } has left.
rift-illegal-entry = One side received a move that breaks the rules. One of you can use the other's copy.
rift-forgotten-entry = This computer lacks part of the game, perhaps after restoring a backup. Use your opponent's copy to go on.
rift-peer-forgot = Your opponent's copy lacks part of the game. Ask them to use yours.
rift-mended = The two copies agree again.
rift-unknown-game = Your opponent no longer has this game. Ask them to use your copy.
rift-unknown-entry = One side's Qiyou is too old for this game. Both should update it.
rift-different-logs = The two sides hold different moves. Agree which copy is right; the other player then uses it.
rift-adopt = Use their copy
rift-copy-refused = Your opponent's copy is not a legal game on the same terms, so yours stays. Ask them to use yours.
stray = { $name } has a game with you that this computer does not have.
stray-ignore = Ignore
key-changed = { $name } has a different key than last time. Perhaps a new computer; if unsure, ask them some other way.
awaited = { $name } is waiting for you to go on with your game.
clock-running = Your clock is running in the game with { $name }: { $time }.
game-ended = { $game } with { $name }: { $result }.

## The referee

warn-check = { $colour } must stop checking: repeating this position again loses.
warn-chase = { $colour } must stop chasing the { $role }: repeating again loses.
warn-draw = This position has come twice. A third time is a draw.
warn-mutual = Both sides are checking or chasing. If neither changes, it is a draw.
warn-passed = { $colour } passed. Another pass now draws the game.
list-separator = {", "}
warn-pieces = Pieces concerned: { $points }
foul-three = two open threes
foul-four = two fours
foul-overline = six or more in a row
foul-explained = { $point } is forbidden for Black: it makes { $foul } ({ $lines }).
foul-hint = A cross marks a point that is forbidden for Black. Point at one to see why.
area-anywhere = anywhere
area-centre = on the centre point
area-within = inside the middle { $side }×{ $side }
area-beyond = outside the middle { $side }×{ $side }
step-place = Place stone { $number }, for { $colour }, { $area }.
step-lay = Lay stone { $number } of { $last }, for { $colour }. Keep it even: the other player then chooses a colour.
step-choose = Choose the colour you would rather have. { $colour } moves next.
step-choose-or-lay = Choose a colour; White moves next. Or add two stones, and let the other player choose.
step-choose-or-offer = Choose a colour; Black moves next, inside the middle 9×9. Or stay Black and offer ten fifth moves anywhere.
step-offer = Offer fifth move { $number } of 10, anywhere. White will pick one of them.
step-pick = Pick one of the ten offered points as Black's fifth move. You then play the sixth.
step-their-stone = Your opponent is placing stone { $number } of the opening.
step-their-choice = Your opponent is choosing a colour.
step-their-offer = Your opponent is offering ten fifth moves. You will pick one.
step-their-pick = Your opponent is picking one of your fifth moves.
step-you-hold = You now hold { $colour }.
step-player-holds = Player { $number } now holds Black.
step-take = Swap to { $colour }
step-stay = Stay { $colour }
step-add-two = Add two stones
step-offer-ten = Offer ten moves
step-pass = Pass
clash-renju-size = Renju is played on 15 × 15. Leave out --size.
clash-pro-size = The Pro opening needs a centre point and room around it: an odd size of 7 or more.
clash-taraguchi = Taraguchi-10 is a Renju opening. Add --rules renju.
clash-flags = { $first } and { $second } each say how the game starts. Give only one.

## Offers and chat

offer-takeback-one = Take back their last move?
offer-takeback-more = Take back the last { $count } moves?
offer-draw = Agree to a draw?
offer-pause = Pause the game?
offer-continue = Continue the game?
offer-abort = Abort, with no result?
offer-rematch = Play again?
wish-takeback = Take back
wish-draw = Draw
wish-pause = Pause
wish-continue = Continue
wish-abort = Abort
wish-rematch = Rematch
wish-asked = { $wish }: waiting for an answer...
wish-declined = { $wish }: your opponent said no.
phrase-hello = Hello
phrase-nice-move = Nice move
phrase-one-moment = One moment
phrase-thanks = Thanks
phrase-good-game = Good game
chat-title = Chat
chat-hint = Write a message...
chat-you = You
chat-mute = Mute
chat-unmute = Unmute
chat-muted = Your opponent's messages are hidden.

## Invitations

invited = { $name } invites you to play { $game }
invitation-withdrawn = The invitation from { $name } was cancelled or ran out.
invitation-accepted = Accepted. Waiting for { $name } to start the game...
invitation-calling = Calling { $to }...
invitation-no-answer-yet = No answer from { $to } yet. Check the address, and that Qiyou is open there. Still trying...
invitation-delivered = Waiting for { $to } to accept...
address-empty = Type your friend's address first. It is on their Home screen.
address-malformed = That is not an address. It should look like 192.168.1.5:8888; copy it from your friend's Home screen.
address-port = The port after the colon must be a number from 1 to 65535, such as 8888.
address-not-one-machine = That address is not one computer's. Use the one on your friend's Home screen.
failed-name-not-found = No computer called "{ $to }" was found. Check the spelling, or use your friend's IP address.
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
store-damaged = { $path } is damaged, and has been left as it is. Restore it from a backup; or to start afresh, move it away with any files that begin with its name.
store-newer = { $path } comes from a newer Qiyou, and has been left as it is. Update Qiyou to use it.
store-other = { $path } could not be used ({ $cause }). Check the disk, or choose another folder with --profile.
save-failed = The last step could not be saved, so it was undone and the game is on hold. { $cause } Qiyou keeps trying.
save-again = Saving works again. You can go on.
save-unreadable = Saved games that cannot be read: { $count }. They were left as they are; a backup of the profile may hold them.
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
second-text = You can open it once more as "{ $name }", a second player with their own games. It is a good way to try an invitation on one computer.
second-play = Play as a second player
second-notice = Qiyou is already open, so this copy plays as "{ $name }", with its own key, games and port.
start-failed = Qiyou cannot start
start-retry = Try again
start-set-aside = Keep the damaged file aside and start afresh

## The window

nav-play = Play
nav-board = Board
nav-games = Games
nav-help = Rules
nav-settings = Settings
nav-flip = Flip
button-accept = Accept
button-decline = Decline
button-cancel = Cancel
button-close = Close
button-ok = OK
button-continue = Continue
button-view = View
more-invitations = { $count } more waiting
home-new-game = New game
home-opponent = Opponent
home-friend = Friend
home-computer = Computer
home-engine = Engine
home-engine-text = Its thinking time and options are in Settings.
home-same-screen = Same screen
home-side = Your side
home-random = Random
home-size = Size
home-rules = Rules
home-opening = Opening
home-handicap = Handicap
home-handicap-none = None
home-fen = FEN
home-fen-hint = Paste a position as FEN
home-side-opens = I open
home-side-answers = They open
home-clock = Clock
home-clock-none = None
home-clock-custom = Custom
home-clock-whole = Whole game
home-clock-each = Each move
home-clock-minutes = min, plus
home-clock-seconds = s
home-clock-invalid = Give 1 to 600 minutes plus 0 to 600 seconds, or 1 to 3600 seconds for each move.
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
home-adjourned = Adjourned. Moves: { $count }
home-awaited = Waiting for you
games-empty = Your finished games will be kept here.
games-moves = Moves: { $count }
games-more = Show more
table-you = { $name } (you)
table-connected = Connected · { $millis } ms
table-silent = Not answering
table-calling = Connecting...
table-hint-opening = Follow the steps under the board.
table-hint-past = You are looking at an earlier position.
table-left = Has left
table-to-move = to move
table-waiting = waiting
table-moves = Moves
table-no-moves = No moves yet
table-hint-slide = Click a piece, then where it goes; or drag it.
table-hint-place = Click an empty place on the board.
table-hint-wait = Their move will appear on the board.
table-hint-computer = You can undo or resign while it thinks.
table-get-hint = Hint
table-thinking = Thinking...
hint-seeking = Looking for a good move...
hint-is = Hint: { $played }
table-hint-left = Wait for them here, or adjourn: the game is saved.
table-peer-silent = Your opponent is not answering
table-peer-left = Your opponent has left
table-out-of-step = The game is out of step
table-resign = Resign
table-adjourn = Adjourn
table-undo = Undo
table-claim = Claim the win
table-hint-claim-in = Wait, adjourn, or claim the win in { $time }.
table-next-round = Next round in { $seconds } s
table-stop = Stop
table-present = Back to the game
table-score = Score: { $points }
table-restart = Restart
confirm-resign = Resign this game?
confirm-resign-text = { $winner } will win.
confirm-restart = Start again?
confirm-restart-text = The board will be cleared for a new game.
confirm-stay = Keep playing
confirm-adopt = Use your opponent's copy?
confirm-adopt-text = The game goes on from their copy, even if it is shorter. Yours is kept under Games. Only one of you should do this.
confirm-draw = Call it a draw?
confirm-draw-text = The game ends with half a point each.
confirm-abort = Abort this game?
confirm-abort-text = The game ends with no result.
confirm-claim = Claim the win?
confirm-claim-text = The game ends, and is recorded as claimed by you alone. To finish it another day, adjourn instead.
settings-name = Your name
settings-name-text = Your friend sees it on your invitation.
settings-language = Language
settings-theme = Appearance
settings-system = System
settings-light = Light
settings-dark = Dark
settings-notation = Xiangqi notation
settings-auto-rematch = Automatic rematch
settings-never = Never
settings-always = Every game
settings-port = Port
settings-port-text = Friends reach you at UDP port { $port }. Change it only if you need to.
settings-port-apply = Use this port
settings-port-invalid = A port is a number from 1 to 65535, such as 8888.
settings-second-player = You are the second player on this computer, so changes last until this window closes.

## The terminal

term-listening = Waiting for an invitation as { $name }. Your address: { $address }
term-answer = Type accept or decline.
term-started = { $game } with { $name }
term-help-hint = Type a move, such as { $example }, or help.
term-moved = { $number }. { $colour }: { $played }
term-acted = { $colour }: { $played }
term-result = { $result }. { $reason }.
term-after-game = Type rematch to play again, or quit.
term-offered = { $name }: { $offer } Type accept or decline.
term-took-back = Taken back. Moves left: { $ply }.
term-paused = Paused. Type continue to go on.
term-continued = The game goes on.
term-away = Wait for them, type quit to adjourn, or type claim after 5 minutes.
term-claimable = You have waited 5 minutes. Type claim to take the win, or keep waiting.
term-adopt = Type adopt to take their copy.
term-switch = Type switch { $id } to go to that game.
term-no-such-game = No game's id starts with "{ $id }", or more than one does. Unfinished games:
term-nothing-to-resume = There is no unfinished game. Start one with play, invite or listen.
term-bad-phrase = The phrases are: hello, nice_move, one_moment, thanks, good_game.
term-bad-ply = Give a number of moves from 0 to { $count }, as in: board 0
term-past = After move { $ply } of { $count }. Type board for the present.
term-score = Score: { $first } to { $second }
term-choose = Type swap to take { $other }, or keep to stay { $own }.
term-choose-lay = To add two stones, type the first one's point.
term-choose-offer = To offer moves, start with one such as offer:h10.
term-legend-forbidden = # = forbidden for Black
term-legend-offered = ? = offered
term-confirm-resign = Type resign again to give up this game.
term-no-game = No game has started yet. Type help to see what you can do.
term-nothing-to-answer = There is nothing to accept or decline.
term-help =
    Type one of these, then Enter:
      a move: h2e2, C2=5 or 炮二平五 in Xiangqi; b2 or 2,2 in the other games
      swap, keep, offer:h9, pick:h9, pass: Gomoku openings and Renju
      accept, decline: answer an offer or an invitation
      takeback, draw, pause, continue, abort, rematch: ask your opponent
      hint: a good move, in a game against the computer
      resign: give up the game
      claim: take the win after waiting 5 minutes
      adopt: take your opponent's copy when the two differ
      say TEXT, phrase hello, mute, unmute: chat
      board, board N: the position now, or after N moves
      games, switch ID: list your games, and go to another
      quit: leave; the game is saved, and qiyou resume goes on with it
term-legal = Legal moves ({ $count }): { $moves }
term-retry = Type retry to ask the engine again, or builtin to let level 10 play on.
term-bad-move = Move { $number }, "{ $played }", cannot be played. { $cause }
term-bad-stone = No stone can be set up on "{ $point }". { $cause }

## The command line

usage-wrong-game = { $flag } does not go with { $game }. Leave it out.
usage-size = The size is a number from 5 to 22.
usage-level = A level is a number from 1 to 10.
usage-threads = Give a number from 1 to 64.
usage-clock = Write minutes+seconds, like 10+5, or seconds for each move, like 60s.
usage-name = A name needs at least one visible character.
usage-unknown = Qiyou does not know "{ $word }".
usage-missing = Something is missing: { $what }
usage-value = "{ $value }" is not valid for { $what }.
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
help-play = Play in this terminal, against the computer or two people taking turns
help-invite = Invite a friend, then play
help-listen = Wait for an invitation, then play
help-resume = Go on with an unfinished game
help-id = The game's id, or its start; the latest game if left out
help-clock = 10+5: minutes, and seconds added each move; 60s: for each move
help-show = Print a position and the referee's view of it
help-perft = Count Xiangqi move paths
help-level = Play the computer at this level, from 1 to 10
help-outside = Play an outside engine: its name in the settings, or its file
help-bench = Measure the engines' speeds on this machine
bench-perft = Xiangqi move paths: { $count } in { $ms } ms, { $speed } a second
bench-search = { $game } search: { $count } positions in { $ms } ms, { $speed } a second
help-engine = Be an engine for another program: UCI and UCCI, or the Gomocup protocol
help-engine-game = xiangqi or gomoku
help-engine-level = From 1 to 10; by default 10, full strength
help-threads = How many threads search at level 10; by default 1
help-profile = The folder for settings, key and games
help-port = The UDP port; 0 takes any free one
help-bind = Listen on this address only
help-name = Your name, as your friend sees it
help-lang = The language
help-json = Write JSON, one object a line
help-game = Which game: xiangqi, gomoku or tictactoe
help-side = The side you play: first (the default), second or random
help-rules = The Gomoku rules: freestyle, standard, renju or caro
help-size = The Gomoku board's size, from 5 to 22 (15)
help-fen = The Xiangqi position to start from
help-opening = The Gomoku opening: free, pro, swap2 or taraguchi10
help-handicap = What Red gives in Xiangqi: horse, two-horses, chariot or nine
help-vs = Who the opponent is: human (the default) or computer
help-address = Your friend's address: a host or an IP, with :port unless it is 8888
help-timeout = How long to wait for an answer (120)
help-accept = Accept an invitation without asking
help-black = Black stones to set up, such as h8,i9
help-white = White stones to set up
help-moves = Moves to play first, with spaces between them
help-depth = How many moves deep

## How to play

howto-title = How to play
howto-repetition = Repetition
howto-xiangqi-goal = Red moves first. You win by attacking the enemy general so that it cannot escape, or by leaving your opponent no legal move. A piece captures by landing on another.
howto-xiangqi-general = The general (帥 將) steps one point along a line, and the advisor (仕 士) one point diagonally. Both stay in the palace. The generals may never face each other on an open file.
howto-xiangqi-elephant = The elephant (相 象) goes exactly two points diagonally and never crosses the river. A piece halfway blocks it, as the horse does here.
howto-xiangqi-horse = The horse (傌 馬) goes one point straight, then one diagonally. A piece on that first point blocks it, as the pawn does here.
howto-xiangqi-chariot = The chariot (俥 車) goes any distance along a line, and jumps nothing.
howto-xiangqi-cannon = The cannon (炮 砲) moves like a chariot, but captures only by jumping exactly one piece of either side.
howto-xiangqi-pawn = The pawn (兵 卒) steps one point forward. Once across the river it may also step sideways. It never goes back.
howto-repetition-check = When a position comes a third time, the game ends. If all of one side's moves were checks, that side loses. Qiyou warns the second time, and rings the pieces.
howto-repetition-chase = Attacking the same unprotected piece with every move loses too. Generals and pawns may chase, and offering an equal exchange is no chase. A horse or cannon may not chase even a protected chariot, nor an advisor or elephant any of the three.
howto-repetition-draw = Any other repetition is a draw. So are 60 moves each without a capture, and a board like this, where nothing can cross the river.
howto-tictactoe-win = X goes first. Take turns to mark an empty square. Three in a row, across, down or diagonally, wins.
howto-tictactoe-draw = A full board with no line is a draw.
howto-five = Black goes first. Take turns to place a stone on an empty point. Five in a row, across, down or diagonally, wins. A full board is a draw.
howto-freestyle-six = In freestyle, six or more in a row wins too.
howto-standard-six = Under standard rules it must be exactly five. Six or more may be played, and wins nothing.
howto-caro-closed = In Caro it must be exactly five, and a five with the opponent's stones at both ends does not win.
howto-caro-edge = The edge of the board does not close an end, so this five wins.
howto-renju-three = Renju holds Black back: Black may not make two open threes at once. An open four can become five at either end, and an open three is one that can really become an open four.
howto-renju-four = Nor may Black make two fours at once, even in one line. A four together with a three is allowed.
howto-renju-overline = Nor six or more in a row. Exactly five always wins, whatever else it makes. White has no limits. Either side may pass; two passes in a row draw.
howto-pro-centre = Pro lessens Black's head start. The first stone goes on the centre point, and White answers anywhere.
howto-pro-third = Black's second stone must go outside the middle 5×5. After that, play is free.
howto-swap2-three = In Swap2 one player cuts and the other chooses. The first lays three stones: black, white, black.
howto-swap2-five = The second takes Black or White; or adds a white and a black stone and lets the first choose. White then moves. Your clock stays yours.
howto-taraguchi-area = Stones 1 to 4 go on the centre, then inside the middle 3×3, 5×5 and 7×7. After each, the other player may swap colours.
howto-taraguchi-five = After stone 4 there are two ways on. In one, a swap is allowed, Black places stone 5 inside the middle 9×9, and the other player may swap once more.
howto-taraguchi-offers = In the other, Black does not swap, and offers ten fifth moves anywhere, no two of them mirror images. White picks one and plays stone 6.

## The computer

level-1 = Child
level-2 = Beginner
level-3 = Improver
level-4 = Casual
level-5 = Regular
level-6 = Skilled
level-7 = Advanced
level-8 = Strong
level-9 = Expert
level-10 = Master
level-number = Level { $level }
level-named = Level { $level } · { $name }
level-random = Plays almost at random
level-careless = Often overlooks your threats
level-shallow = Looks a move or two ahead
level-careful = Seldom gives anything away
level-deep = Looks far ahead
level-best = Full strength
computer-at-level = Computer (level { $level })
engine-built-in = Built-in
settings-engines = Outside engines
engines-text = Optional: play against another program, such as Pikafish, Fairy-Stockfish or Rapfi. Qiyou runs the file, so add only one that you trust.
engines-file = The engine's file
engines-browse = Browse...
engines-add = Add
engines-trying = Trying the engine...
engines-options = Options
engines-remove = Remove this engine
engines-move-time = Time for a move
engines-seconds = { $seconds } s
engines-on = On
engines-off = Off
engines-range = Give a whole number from { $least } to { $most }, or leave it empty.
mishap-removed = "{ $name }" is no longer among the engines. Add it again in Settings.
mishap-missing = No file was found for "{ $name }". Check where the engine is, and add it by its full path.
mishap-not-runnable = "{ $name }" could not be started: { $cause }. Choose the engine's program file, made for this system and allowed to run.
mishap-unrecognised = "{ $name }" does not answer as a UCI, UCCI or Gomocup engine. Choose the engine's own program, with its other files beside it.
mishap-other-game = "{ $name }" does not play this game. Choose another engine.
mishap-no-move = "{ $name }" says that it has no move.
mishap-unsuited = "{ $name }" refuses this board size or these rules. To play it, start a game with others.
mishap-crashed = "{ $name }" closed unexpectedly. If it happens again, check its options in Settings.
mishap-hung = "{ $name }" did not answer in time, and was closed.
mishap-illegal = "{ $name }" answered "{ $played }", which is not a legal move here.
mishap-in-game = { $cause } Your game is saved, and can go on.
mishap-retry = Try again
mishap-built-in = Use level 10
