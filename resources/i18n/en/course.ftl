### The first courses. `lesson-NAME` is a title, and `lesson-NAME-N` says what to do in a step.

lesson-chariot = The chariot
lesson-chariot-1 = The chariot moves in a straight line, as far as it likes. Click the red piece, and then the star.
lesson-chariot-2 = It goes sideways and backwards too, but never on a slant. Collect all the stars.
lesson-chariot-3 = To take a black piece, move onto it. The chariot cannot jump over anything. Take both.

lesson-horse = The horse
lesson-horse-1 = The horse goes one step straight, and then one on a slant. Click it: the dots show where it can go.
lesson-horse-2 = Jump from star to star.
lesson-horse-3 = A piece right beside the horse blocks it that way: it is "hobbled". Find a way round to the star.

lesson-cannon = The cannon
lesson-cannon-1 = The cannon moves as the chariot does. Collect the stars.
lesson-cannon-2 = To take, it must jump over exactly one piece, its "screen". Jump the pawn, and take the chariot.
lesson-cannon-3 = Line up behind a screen first. Take the horse, and then the chariot.

lesson-pawn = The pawn
lesson-pawn-1 = The pawn goes one step forward, and never back. Take it across the river.
lesson-pawn-2 = Once over the river, it may also step sideways. Leave no star behind!

lesson-elephant = The elephant
lesson-elephant-1 = The elephant goes two steps on a slant, and never crosses the river.
lesson-elephant-2 = A piece halfway blocks it: its "eye" is stopped. Go the long way round.

lesson-palace = General and advisor
lesson-palace-1 = The advisor goes one step on a slant. It stays in the palace, the square with the cross.
lesson-palace-2 = The general goes one step straight, and stays in the palace too. Guard it well: the game depends on it.

lesson-taking = Taking safely
lesson-taking-1 = A chariot is worth about two horses or cannons, and a pawn least of all. Take the best piece.
lesson-taking-2 = Before you take, ask whether Black can take back. Take the piece that nothing protects.
lesson-taking-3 = Before each move, look at what Black attacks. The horse is after your chariot: save it.

lesson-check = Check
lesson-check-1 = To attack the black general is "check". Give check with the chariot.
lesson-check-2 = Now give check with the horse.
lesson-check-3 = And with the cannon. Remember that it needs a screen.

lesson-escape = Out of check
lesson-escape-1 = You are in check, and must get out of it. Move your general. The two generals may never face each other on an open line.
lesson-escape-2 = The general has nowhere to go. Put a piece in the way.
lesson-escape-3 = Best of all is to take the piece that gives check.

lesson-mate = Checkmate
lesson-mate-1 = A check with no way out is checkmate, and wins. One chariot shuts the general in. Mate with the other.
lesson-mate-2 = Your general guards the middle line, as the two may not face each other. Mate in one move.
lesson-mate-3 = A side with no move left loses too. Move the pawn so that Black cannot move at all.

lesson-cannon-mates = Cannon mates
lesson-cannon-mates-1 = Cannon behind horse: the horse holds the general, and is the cannon's screen. Mate in one.
lesson-cannon-mates-2 = Double cannons: one is the other's screen, and no block helps. Mate in one.
lesson-cannon-mates-3 = Smothered mate: the general's own advisors shut it in, and one is your screen. Mate in one.

lesson-horse-mates = Horse and chariot
lesson-horse-mates-1 = Elbow horse: the chariot guards the way out, and the horse checks from beside the palace. Mate in one.
lesson-horse-mates-2 = Corner horse: the horse checks from a corner of the palace. Mate in one.
lesson-horse-mates-3 = Iron bolt: the cannon pins the guards, and your general backs the chariot. Mate in one.

lesson-mate-in-two = Mate in two
lesson-mate-in-two-1 = Now look further ahead. Check with one chariot, wait for the reply, and mate with the other.
lesson-mate-in-two-2 = Drive the general out with the horse, and then bring the cannon behind it.
lesson-mate-in-two-3 = This one is yours to find. Red mates in two moves.

lesson-opening = The first moves
lesson-opening-1 = This is how a game starts, and Red moves first. Bring a cannon to the middle line.
lesson-opening-2 = Bring a horse out towards the middle, where it protects your middle pawn.
lesson-opening-3 = The chariot is your strongest piece, so use it early. Move it one step, to where the horse stood.

lesson-five = Five in a row
lesson-five-1 = Black and White take turns to put a stone where two lines cross. You are Black: click any point.
lesson-five-2 = Five of your stones in a row win. Add the fifth.
lesson-five-3 = Upright and slanting rows count too. Find the five.

lesson-four = Fours
lesson-four-1 = White has a "four", and needs only one more. Block it at once.
lesson-four-2 = A four may have a gap in it. Block this one.
lesson-four-3 = A four with both ends free is an "open four", and cannot be stopped. Make one, and then win.

lesson-three = Threes
lesson-three-1 = An "open three" becomes an open four next. Block White's at one end.
lesson-three-2 = A three with a gap is just as dangerous. Stop it.
lesson-three-3 = Both have an open three, and it is your move. Do not block: win first.

lesson-double = Two threats at once
lesson-double-1 = White can block only one thing at a time. Make two fours with one stone.
lesson-double-2 = "Four-three": make a four and an open three with one stone, and play on to five.
lesson-double-3 = "Double three": make two open threes with one stone, and play on to five.

lesson-fours = Four after four
lesson-fours-1 = A four must be blocked, so you keep the move. Make a four first, and it will give you a four-three.

lesson-fouls = Renju's fouls
lesson-fouls-1 = In Renju, Black may not make two open threes with one stone. A cross marks the point: click it.
lesson-fouls-2 = Nor two fours, though a four-three is allowed. Click the forbidden point.
lesson-fouls-3 = Nor six or more in a row. Click the forbidden point.
lesson-fouls-4 = White has no fouls, and can use Black's. Here h8 is a double three for Black. You are White: make a four that must be blocked there, and then five.

lesson-row = Three in a row
lesson-row-1 = You are X. Three in a row win: across, down or on a slant. Add the third.
lesson-row-2 = O has two in a row. Block the third.

lesson-two-rows = Two rows at once
lesson-two-rows-1 = O can block only one row. Find a square that gives you two ways to win.
