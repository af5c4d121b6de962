### The first courses. `lesson-NAME` is a title, and `lesson-NAME-N` says what to do in a step.

lesson-chariot = 车
lesson-chariot-1 = 棋子上的“車”就是车。它沿直线走，想走多远就走多远。先点一下红车，再点星星。
lesson-chariot-2 = 车也能横着走、往回走，但不能斜着走。把星星都收齐吧。
lesson-chariot-3 = 走到黑棋的位置上，就把它吃掉了。车不能跳过棋子。把两个黑棋都吃掉。

lesson-horse = 马
lesson-horse-1 = “馬”就是马。马走“日”：先直走一步，再斜走一步。点一下马，小圆点就是它能去的地方。
lesson-horse-2 = 一步一颗星，跳过去吧。
lesson-horse-3 = 紧挨着马的棋子会挡住那个方向，叫“蹩马腿”。绕个路去拿星星。

lesson-cannon = 炮
lesson-cannon-1 = 炮不吃子的时候，走法和车一样。把星星收齐。
lesson-cannon-2 = 炮吃子要正好隔一个棋子，这个棋子叫“炮架”。隔着卒，把黑车吃掉。
lesson-cannon-3 = 先走到有炮架的线上。吃掉黑马，再吃掉黑车。

lesson-pawn = 兵
lesson-pawn-1 = 兵（黑方叫“卒”）每次向前走一步，永远不能后退。让它过河吧。
lesson-pawn-2 = 过了河的兵还能横着走一步。别把星星落在身后哦！

lesson-elephant = 相
lesson-elephant-1 = 相（黑方叫“象”）走“田”：斜着走两格，不能过河。
lesson-elephant-2 = “田”字中间有棋子就过不去，叫“塞象眼”。绕个路吧。

lesson-palace = 帅和仕
lesson-palace-1 = 仕（黑方叫“士”）每次斜走一步，只能待在画着斜线的“九宫”里。
lesson-palace-2 = “帥”就是帅，黑方的是“將”（将）。它每次直走或横走一步，也不能出九宫。它最要紧，一定要保护好。

lesson-taking = 吃子
lesson-taking-1 = 车最值钱，大约顶两个马或炮，兵卒最小。吃掉最值钱的那个。
lesson-taking-2 = 吃子之前先想一想：对方能不能吃回来？吃掉没有保护的那个。
lesson-taking-3 = 每走一步前，先看看对方想吃什么。黑马正盯着你的车，快躲开。

lesson-check = 将军
lesson-check-1 = 下一步就能吃到对方的将，叫“将军”。用车将军。
lesson-check-2 = 再用马将军。
lesson-check-3 = 用炮将军。别忘了，炮需要炮架。

lesson-escape = 应将
lesson-escape-1 = 被将军了，必须马上应对。把帅躲开。注意：将和帅不能在一条直线上照面。
lesson-escape-2 = 帅没地方躲了。垫一个棋子，挡住黑车。
lesson-escape-3 = 最好的办法，是吃掉正在将军的棋子。

lesson-mate = 绝杀
lesson-mate-1 = 将军以后对方无法应对，就是“绝杀”，你就赢了。一个车已经封住了去路，用另一个车绝杀。
lesson-mate-2 = 将帅不能照面，所以你的帅管住了中线。这叫“白脸将”。一步绝杀。
lesson-mate-3 = 让对方无棋可走，叫“困毙”，也算赢。走一步兵，让黑将动弹不得。

lesson-cannon-mates = 炮的杀法
lesson-cannon-mates-1 = 马后炮：马管住将的两边，又给炮当炮架。一步绝杀。
lesson-cannon-mates-2 = 重炮：两个炮叠在一条线上，对方挡也挡不住。一步绝杀。
lesson-cannon-mates-3 = 闷宫：将被自己的士堵住了，士还成了你的炮架。一步绝杀。

lesson-horse-mates = 车马的杀法
lesson-horse-mates-1 = 卧槽马：车守住将的出路，马跳到底象的前一格将军。一步绝杀。
lesson-horse-mates-2 = 挂角马：马跳到九宫的角上将军。一步绝杀。
lesson-horse-mates-3 = 铁门栓：中炮拴住了士象，帅在后面给车撑腰。一步绝杀。

lesson-mate-in-two = 两步杀
lesson-mate-in-two-1 = 这次要多想一步。一个车先将军，等黑方走完，另一个车再绝杀。这叫“双车错”。
lesson-mate-in-two-2 = 先用马把将赶出来，再走成马后炮。
lesson-mate-in-two-3 = 这一题自己想想看：红方两步绝杀。

lesson-opening = 开局三步
lesson-opening-1 = 一盘棋就从这里开始，红方先走。把炮移到中线上，这叫“当头炮”。
lesson-opening-2 = 把马往中间跳，保护好中兵。
lesson-opening-3 = 车最厉害，要早点出动。把车平到马原来的位置上。

lesson-five = 连成五子
lesson-five-1 = 黑白双方轮流把棋子下在交叉点上。你执黑，随便点一个交叉点试试。
lesson-five-2 = 自己的五个棋子连成一线就赢了。下出第五个。
lesson-five-3 = 竖着、斜着连成五个也算。找一找，下在哪里能赢？

lesson-four = 冲四和活四
lesson-four-1 = 白棋已经有四个了，再下一个就赢，这叫“冲四”。赶快挡住。
lesson-four-2 = 冲四的中间也可能空着一格。挡住它。
lesson-four-3 = 两头都空着的四叫“活四”，对方挡不住。先做成活四，再连成五子。

lesson-three = 活三
lesson-three-1 = 两头都空着的三叫“活三”，下一步就是活四。挡住白棋的一头。
lesson-three-2 = 中间空一格的“跳三”同样危险。挡住它。
lesson-three-3 = 双方都有活三，现在轮到你。不用挡，抢先赢下来！

lesson-double = 一子两用
lesson-double-1 = 对方一次只能挡一处。找到一个点，同时做出两个冲四。
lesson-double-2 = “四三”：一个棋子同时做出冲四和活三，然后一直下到连五。
lesson-double-3 = “双三”：一个棋子同时做出两个活三，然后一直下到连五。

lesson-fours = 连续冲四
lesson-fours-1 = 冲四以后对方只能挡，主动权一直在你手里。先冲一个四，就能走出四三。

lesson-fouls = 禁手
lesson-fouls-1 = 连珠规则里黑方有“禁手”。一子同时形成两个活三，叫三三禁手。点一下打叉的地方看看。
lesson-fouls-2 = 同时形成两个四也不行，叫四四禁手；四三是可以的。点一下这个禁手点。
lesson-fouls-3 = 连成六个或更多，叫长连禁手。点一下这个禁手点。
lesson-fouls-4 = 白方没有禁手，还能利用黑方的禁手。h8 是黑方的三三禁手点。这次你执白：冲一个四，让黑方非挡 h8 不可，却又不能下，你就能连成五子。

lesson-row = 三个连一线
lesson-row-1 = 你是 X。横、竖或斜着连成三个就赢。下出第三个。
lesson-row-2 = O 已经有两个了，快挡住。

lesson-two-rows = 一步两条线
lesson-two-rows-1 = O 一次只能挡一条线。找一个格子，让你同时有两条线快要连成。
