### The first courses. `lesson-NAME` is a title, and `lesson-NAME-N` says what to do in a step.

lesson-chariot = 車
lesson-chariot-1 = 車沿直線走，想走多遠就走多遠。先點一下紅車，再點星星。
lesson-chariot-2 = 車也能橫著走、往回走，但不能斜著走。把星星都收齊吧。
lesson-chariot-3 = 走到黑棋的位置上，就把它吃掉了。車不能跳過棋子。把兩個黑棋都吃掉。

lesson-horse = 馬
lesson-horse-1 = 馬走「日」：先直走一步，再斜走一步。點一下馬，小圓點就是它能去的地方。
lesson-horse-2 = 一步一顆星，跳過去吧。
lesson-horse-3 = 緊挨著馬的棋子會擋住那個方向，叫「蹩馬腿」。繞個路去拿星星。

lesson-cannon = 炮
lesson-cannon-1 = 炮不吃子的時候，走法和車一樣。把星星收齊。
lesson-cannon-2 = 炮吃子要正好隔一個棋子，這個棋子叫「炮架」。隔著卒，把黑車吃掉。
lesson-cannon-3 = 先走到有炮架的線上。吃掉黑馬，再吃掉黑車。

lesson-pawn = 兵
lesson-pawn-1 = 兵（黑方叫「卒」）每次向前走一步，永遠不能後退。讓它過河吧。
lesson-pawn-2 = 過了河的兵還能橫著走一步。別把星星留在身後喔！

lesson-elephant = 相
lesson-elephant-1 = 相（黑方叫「象」）走「田」：斜著走兩格，不能過河。
lesson-elephant-2 = 「田」字中間有棋子就過不去，叫「塞象眼」。繞個路吧。

lesson-palace = 帥和仕
lesson-palace-1 = 仕（黑方叫「士」）每次斜走一步，只能待在畫著斜線的「九宮」裡。
lesson-palace-2 = 帥（黑方叫「將」）每次直走或橫走一步，也不能出九宮。它最要緊，一定要保護好。

lesson-taking = 吃子
lesson-taking-1 = 車最值錢，大約抵兩個馬或炮，兵卒最小。吃掉最值錢的那個。
lesson-taking-2 = 吃子之前先想一想：對方能不能吃回來？吃掉沒有保護的那個。
lesson-taking-3 = 每走一步前，先看看對方想吃什麼。黑馬正盯著你的車，快躲開。

lesson-check = 將軍
lesson-check-1 = 下一步就能吃到對方的將，叫「將軍」。用車將軍。
lesson-check-2 = 再用馬將軍。
lesson-check-3 = 用炮將軍。別忘了，炮需要炮架。

lesson-escape = 應將
lesson-escape-1 = 被將軍了，必須馬上應對。把帥躲開。注意：將和帥不能在一條直線上照面。
lesson-escape-2 = 帥沒地方躲了。墊一個棋子，擋住黑車。
lesson-escape-3 = 最好的辦法，是吃掉正在將軍的棋子。

lesson-mate = 絕殺
lesson-mate-1 = 將軍以後對方無法應對，就是「絕殺」，你就贏了。一個車已經封住了去路，用另一個車絕殺。
lesson-mate-2 = 將帥不能照面，所以你的帥管住了中線。這叫「白臉將」。一步絕殺。
lesson-mate-3 = 讓對方無棋可走，叫「困斃」，也算贏。走一步兵，讓黑將動彈不得。

lesson-cannon-mates = 炮的殺法
lesson-cannon-mates-1 = 馬後炮：馬管住將的兩邊，又給炮當炮架。一步絕殺。
lesson-cannon-mates-2 = 重炮：兩個炮疊在一條線上，對方擋也擋不住。一步絕殺。
lesson-cannon-mates-3 = 悶宮：將被自己的士堵住了，士還成了你的炮架。一步絕殺。

lesson-horse-mates = 車馬的殺法
lesson-horse-mates-1 = 臥槽馬：車守住將的出路，馬跳到底象的前一格將軍。一步絕殺。
lesson-horse-mates-2 = 掛角馬：馬跳到九宮的角上將軍。一步絕殺。
lesson-horse-mates-3 = 鐵門栓：中炮拴住了士象，帥在後面給車撐腰。一步絕殺。

lesson-mate-in-two = 兩步殺
lesson-mate-in-two-1 = 這次要多想一步。一個車先將軍，等黑方走完，另一個車再絕殺。這叫「雙車錯」。
lesson-mate-in-two-2 = 先用馬把將趕出來，再走成馬後炮。
lesson-mate-in-two-3 = 這一題自己想想看：紅方兩步絕殺。

lesson-opening = 開局三步
lesson-opening-1 = 一盤棋就從這裡開始，紅方先走。把炮移到中線上，這叫「當頭炮」。
lesson-opening-2 = 把馬往中間跳，保護好中兵。
lesson-opening-3 = 車最厲害，要早點出動。把車平到馬原來的位置上。

lesson-five = 連成五子
lesson-five-1 = 黑白雙方輪流把棋子下在交叉點上。你執黑，隨便點一個交叉點試試。
lesson-five-2 = 自己的五個棋子連成一線就贏了。下出第五個。
lesson-five-3 = 直著、斜著連成五個也算。找一找，下在哪裡能贏？

lesson-four = 衝四和活四
lesson-four-1 = 白棋已經有四個了，再下一個就贏，這叫「衝四」。趕快擋住。
lesson-four-2 = 衝四的中間也可能空著一格。擋住它。
lesson-four-3 = 兩頭都空著的四叫「活四」，對方擋不住。先做成活四，再連成五子。

lesson-three = 活三
lesson-three-1 = 兩頭都空著的三叫「活三」，下一步就是活四。擋住白棋的一頭。
lesson-three-2 = 中間空一格的「跳三」同樣危險。擋住它。
lesson-three-3 = 雙方都有活三，現在輪到你。不用擋，搶先贏下來！

lesson-double = 一子兩用
lesson-double-1 = 對方一次只能擋一處。找到一個點，同時做出兩個衝四。
lesson-double-2 = 「四三」：一個棋子同時做出衝四和活三，然後一直下到連五。
lesson-double-3 = 「雙三」：一個棋子同時做出兩個活三，然後一直下到連五。

lesson-fours = 連續衝四
lesson-fours-1 = 衝四以後對方只能擋，主動權一直在你手裡。先衝一個四，就能走出四三。

lesson-fouls = 禁手
lesson-fouls-1 = 連珠規則裡黑方有「禁手」。一子同時形成兩個活三，叫三三禁手。點一下打叉的地方看看。
lesson-fouls-2 = 同時形成兩個四也不行，叫四四禁手；四三是可以的。點一下這個禁手點。
lesson-fouls-3 = 連成六個或更多，叫長連禁手。點一下這個禁手點。
lesson-fouls-4 = 白方沒有禁手，還能利用黑方的禁手。h8 是黑方的三三禁手點。這次你執白：衝一個四，讓黑方非擋 h8 不可，卻又不能下，你就能連成五子。

lesson-row = 三個連一線
lesson-row-1 = 你是 X。橫、直或斜著連成三個就贏。下出第三個。
lesson-row-2 = O 已經有兩個了，快擋住。

lesson-two-rows = 一步兩條線
lesson-two-rows-1 = O 一次只能擋一條線。找一個格子，讓你同時有兩條線快要連成。
