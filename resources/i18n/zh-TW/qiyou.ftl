## Names

app-name = 棋友
game-xiangqi = 象棋
game-gomoku = 五子棋
game-tictactoe = 井字棋
colour-red = 紅方
colour-black = 黑方
colour-white = 白方
colour-x = X方
colour-o = O方
role-general = 將帥
role-advisor = 士
role-elephant = 象
role-horse = 馬
role-chariot = 車
role-cannon = 炮
role-pawn = 兵卒
terms-size = { $size } 路
terms-set-position = 自訂局面
terms-you-first = 你執{ $colour }，先走
terms-you-second = 你執{ $colour }，後走
terms-you-open = 你先落子，黑白在開局中決定
terms-they-open = 對方先落子，黑白在開局中決定
rules-freestyle = 無禁手
rules-standard = 標準
rules-renju = 連珠
rules-caro = Caro
opening-free = 自由開局
opening-pro = Pro
opening-swap2 = Swap2
opening-taraguchi = 塔拉山口-10
handicap-horse = 讓單馬
handicap-two-horses = 讓雙馬
handicap-chariot = 讓一車
handicap-nine = 讓九子
terms-handicap = 紅方{ $handicap }
action-pass = 停一手
action-swap = 交換
action-keep = 不換
action-offer = 打點 { $point }
action-pick = 選 { $point }
terms-increment = { $minutes } 分鐘，每步加 { $seconds } 秒
terms-minutes = 每方 { $minutes } 分鐘
terms-each-move = 每步 { $seconds } 秒
player-number = 玩家 { $number }

## Refused moves

refused-unreadable-xiangqi = 看不懂這步棋。請寫成 炮二平五、C2=5 或 h2e2 的樣子。
refused-unreadable-point = 看不懂這個位置。請寫字母加數字，例如 b2。
refused-game-over = 這局棋已經結束了。
refused-off-board = 這個位置在棋盤外面。
refused-point-taken = 這裡已經有棋子了。
refused-no-piece = 那裡沒有棋子。
refused-not-your-piece = 那是對方的棋子。
refused-own-piece = 那裡有你自己的棋子。
refused-general-shape = 將帥每次只能直走或橫走一步。
refused-advisor-shape = 士每次只能斜走一步。
refused-elephant-shape = 象要走「田」字。
refused-horse-shape = 馬要走「日」字。
refused-chariot-shape = 車只能走直線。
refused-cannon-shape = 炮只能走直線。
refused-pawn-shape = 兵卒每次走一步，不能後退。
refused-path-blocked = 中間有棋子擋著。
refused-horse-leg = 拐馬腳，走不了。
refused-elephant-eye = 塞象眼，走不了。
refused-elephant-river = 象不能過河。
refused-leaves-palace = 將帥和士不能走出九宮。
refused-cannon-screen = 炮吃子時，中間要正好隔一個棋子。
refused-pawn-before-river = 兵卒過河以後才能橫走。
refused-self-check = 這樣走會被將軍。
refused-still-in-check = 正被將軍，請先應將。
refused-facing-generals = 將帥不能照面。
refused-no-such-piece = 那裡沒有這個棋子，請核對路數。
refused-ambiguous = 有兩個棋子都能這樣走。請寫明前後，例如 前車平八。
refused-forbidden = 這是黑方的禁手點：{ $foul }。
refused-no-passing = 只有連珠在開局結束後才能停一手。
refused-outside-area = 這一子要下在{ $area }。
refused-must-place = 現在不需要選擇，請落子。
refused-must-choose = 請先選擇：交換黑白，還是不換。
refused-must-offer = 請繼續打點，一共要打十個。
refused-must-pick = 請從十個打點中選一個。
refused-already-offered = 這裡已經打過點了。
refused-symmetric = 這個點和已有的打點對稱，算同一手。請換一個。
refused-not-your-turn = 還沒輪到你。
refused-out-of-step = 雙方的棋局不一致，暫時不能繼續。
refused-in-step = 雙方的棋局一致，不需要採用對方的紀錄。
refused-no-copy = 對方那裡沒有這局棋。請讓對方採用你的紀錄。
refused-paused = 棋局已暫停。
refused-not-paused = 棋局沒有暫停。
refused-wrong-time = 時間已經用完了。
refused-nothing-to-take-back = 還沒有可以悔的棋。
refused-no-such-offer = 這個請求已經失效了。
refused-not-over = 下完這一局才能再來一局。
refused-too-early-to-claim = 等對方滿 5 分鐘以後才能申請判勝。
refused-not-connected = 對方不在線上，請等對方回來再試。
refused-no-peer = 只有連線對局才能這樣做。
refused-too-fast = 太快了：每秒最多 5 則訊息或請求。請稍等一下。
refused-too-long = 一則訊息最多 500 個字，請分幾次傳。
refused-nothing-to-say = 請先輸入要說的話。

## Positions

fen-refused = 這個局面不能用。{ $cause }
fen-rank-count = FEN 應有 10 列，用 / 隔開；這裡有 { $count } 列。
fen-rank-width = 從上數第 { $rank } 列加起來不是 9 個位置。
fen-letter = 「{ $letter }」不是棋子。可用的字母是 K A B N R C P，以及 E 和 H。
fen-side = 棋盤後面應寫 w 或 r（紅方走），或 b（黑方走）。
fen-counter = 結尾最多只能有兩個整數，例如「- - 0 1」。
fen-no-general = { $colour }沒有將帥。
fen-too-many = { $colour }的{ $role }太多了。
fen-misplaced = { $colour }的{ $role }不可能走到 { $point }。
fen-pawns-stacked = { $colour }在 { $file } 線上有兩個沒過河的兵卒。
fen-generals-face = 將帥照面了。
fen-check-ignored = 剛走完的一方正被將軍，請改一下輪到誰走。
fen-already-over = 這個局面已經分出勝負或按規則判和，沒法接著下。

## The state of a game

turn-yours = 輪到你走棋
turn-theirs = 等待 { $name } 走棋
turn-colour = 輪到{ $colour }走棋
turn-check = 將軍！
turn-player = 輪到玩家 { $number }
result-you-win = 你贏了
result-you-lose = 你輸了
result-replaced = 你原來的紀錄
turn-paused = 已暫停
turn-low-time = 時間不多了：{ $time }
result-colour-wins = { $colour }獲勝
result-draw = 和棋
result-none = 不計勝負
reason-checkmate = 將死
reason-stalemate = { $loser }被困斃，無棋可走
reason-perpetual-check = { $loser }長將判負
reason-perpetual-chase = { $loser }長捉判負
reason-repetition = 同一局面出現三次，不變作和
reason-sixty-moves = 雙方 60 回合沒有吃子
reason-no-attackers = 雙方都沒有能過河的棋子
reason-both-passed = 雙方連續停一手
reason-five = 五子連珠
reason-three = 三子連成一線
reason-full-board = 棋盤已下滿
reason-too-long = 已達到 10000 步的上限
reason-resignation = { $loser }認輸
reason-both-resigned = 雙方同時認輸
reason-time = { $loser }超時
reason-agreement = 雙方同意和棋
reason-aborted = 本局作廢
reason-claim = { $winner }等滿 5 分鐘後單方面申請判勝
reason-both-claimed = 雙方都申請了判勝
reason-replaced = 採用對方的紀錄時留下的副本
peer-silent = 聯絡不上 { $name }，正在重新連線…
peer-back = 已和 { $name } 重新連上。
peer-left = { $name } 已經離開。
rift-illegal-entry = 有一方收到了不合規則的著法。其中一方可以採用對方的紀錄。
rift-forgotten-entry = 這台電腦缺少部分著法，可能是還原過備份。採用對方的紀錄即可繼續。
rift-peer-forgot = 對方的紀錄缺少部分著法，請讓對方採用你的紀錄。
rift-mended = 雙方的紀錄已一致，可以繼續。
rift-unknown-game = 對方那裡已經沒有這局棋了，請讓對方採用你的紀錄。
rift-unknown-entry = 有一方的棋友版本太舊，請雙方都更新到最新版。
rift-different-logs = 雙方記錄的著法不一樣。請商量以誰的為準，再由另一方採用。
rift-adopt = 採用對方的紀錄
rift-copy-refused = 對方的紀錄不合規則或條件不同，所以保留了你的紀錄。請讓對方採用你的紀錄。
stray = { $name } 那裡有一局你們的棋，這台電腦上卻沒有。
stray-ignore = 忽略
key-changed = { $name } 的金鑰和上次不一樣。可能是換了電腦；如果不確定，請用別的方式問問對方。
awaited = { $name } 正在等你繼續下棋。
clock-running = 和 { $name } 的棋局輪到你走，正在計時：{ $time }。
game-ended = 和 { $name } 的{ $game }：{ $result }。

## The referee

warn-check = { $colour }長將，必須變著，再重複就判負。
warn-chase = { $colour }長捉{ $role }，必須變著，再重複就判負。
warn-draw = 局面已重複，再出現一次就判和。
warn-mutual = 雙方都在長將或長捉，都不變著就判和。
warn-passed = { $colour }停了一手，再停一手就是和棋。
list-separator = 、
warn-pieces = 涉及的棋子：{ $points }
foul-three = 三三
foul-four = 四四
foul-overline = 長連
foul-explained = { $point } 是黑方的禁手點：{ $foul }（{ $lines }）。
foul-hint = 打叉的是黑方的禁手點。把滑鼠移上去可以看到原因。
area-anywhere = 任意位置
area-centre = 天元
area-within = 中央 { $side }×{ $side } 範圍內
area-beyond = 中央 { $side }×{ $side } 範圍外
step-place = 請下第 { $number } 手（{ $colour }），下在{ $area }。
step-lay = 請擺第 { $number } 手（{ $colour }），共擺 { $last } 手。之後由對方選黑白，要儘量擺成均勢。
step-choose = 請選擇執黑還是執白。下一手由{ $colour }走。
step-choose-or-lay = 請選擇執黑還是執白，下一手由白方走。也可以再擺兩手，讓對方來選。
step-choose-or-offer = 請選擇執黑還是執白，第 5 手下在中央 9×9 內。也可以繼續執黑，提出十個候選點（打點），由白方選一個。
step-offer = 請打第 { $number } 個點（共 10 個），位置不限。白方會從中選一個。
step-pick = 請從十個打點中選一個作為黑方的第 5 手，然後由你走第 6 手。
step-their-stone = 對方正在下開局的第 { $number } 手。
step-their-choice = 對方正在選擇執黑還是執白。
step-their-offer = 對方正在打十個點，之後由你選一個。
step-their-pick = 對方正在從你的打點中選一個。
step-you-hold = 你現在執{ $colour }。
step-player-holds = 玩家 { $number } 現在執黑方。
step-take = 改執{ $colour }
step-stay = 繼續執{ $colour }
step-add-two = 再擺兩手
step-offer-ten = 打十個點
step-pass = 停一手
clash-renju-size = 連珠只用 15 路棋盤，請去掉 --size。
clash-pro-size = Pro 開局需要有天元並留出空間：路數要是 7 以上的奇數。
clash-taraguchi = 塔拉山口是連珠的開局規則，請加上 --rules renju。
clash-flags = { $first } 和 { $second } 都指定了開局方式，只能用一個。

## Offers and chat

offer-takeback-one = 對方想悔一步棋
offer-takeback-more = 對方想悔棋，退回 { $count } 步
offer-draw = 對方求和
offer-pause = 對方請求暫停
offer-continue = 對方請求繼續
offer-abort = 對方想作廢本局，不計勝負
offer-rematch = 再來一局？
wish-takeback = 悔棋
wish-draw = 求和
wish-pause = 暫停
wish-continue = 繼續
wish-abort = 作廢
wish-rematch = 再來一局
wish-asked = 已請求「{ $wish }」，等待對方答覆…
wish-declined = 對方沒有同意「{ $wish }」。
phrase-hello = 你好
phrase-nice-move = 好棋！
phrase-one-moment = 請稍等
phrase-thanks = 謝謝
phrase-good-game = 多謝指教
chat-title = 聊天
chat-hint = 說點什麼…
chat-you = 我
chat-mute = 靜音
chat-unmute = 取消靜音
chat-muted = 已隱藏對方的訊息。

## Invitations

invited = { $name } 邀請你下{ $game }
invitation-withdrawn = { $name } 的邀請已取消或已過期。
invitation-accepted = 已接受，等待 { $name } 開局…
invitation-calling = 正在連線到 { $to }…
invitation-no-answer-yet = { $to } 還沒有回應。請核對位址，並確認對方已開啟棋友。仍在嘗試…
invitation-delivered = 等待 { $to } 接受邀請…
address-empty = 請先輸入好友的位址。位址就在對方的首頁上。
address-malformed = 位址格式不對。應該像 192.168.1.5:8888 這樣，請照對方首頁上的位址輸入。
address-port = 冒號後面的連接埠應是 1 到 65535 之間的數字，例如 8888。
address-not-one-machine = 這不是某一台電腦的位址。請使用對方首頁上顯示的位址。
failed-name-not-found = 找不到名為「{ $to }」的電腦。請檢查拼字，或改用對方的 IP 位址。
failed-unreachable = 從棋友目前使用的位址連不到 { $to }。請改用對方的 IPv4 位址，或啟動時不要加 --bind。
failed-own-address = { $to } 是你自己的位址。請輸入好友的位址，或把你的位址傳給對方，讓對方邀請你。
failed-incompatible = { $to } 使用的「棋友」版本與你的不相容。請雙方都更新到最新版。
failed-no-answer = { $to } 沒有回應。請核對位址，確認對方已開啟棋友、防火牆已放行，並且你們在同一個網路裡。也可以讓對方來邀請你。
failed-unanswered = { $to } 收到了邀請，但沒有及時答覆。等對方回到電腦前再邀請一次吧。
failed-declined = { $to } 拒絕了你的邀請。可以換一種棋，或者稍後再試。
failed-unknown-terms = { $to } 使用的「棋友」不支援這種棋或這些規則。請對方更新，或換一種玩法。
failed-too-many = { $to } 已有 8 個邀請待答覆，達到了上限。請過幾分鐘再試。
failed-peer-left = { $to } 還沒答覆就關閉了棋友。等對方開啟後再邀請一次吧。

## The port and the profile

port-taken = 連接埠 { $port } 已被其他程式佔用。請關閉那個程式，或換一個連接埠。
port-refused = 系統不允許棋友使用連接埠 { $port }。請換一個大於 1024 的連接埠。
port-not-our-address = { $ip } 不是這台電腦的位址。請改正 --bind，或者去掉它。
port-other = 無法開啟網路連接埠（{ $cause }）。請檢查網路後重新啟動棋友。
port-moved = 連接埠 { $wanted } 無法使用，已改用 { $port }。告訴好友位址時，請附上連接埠。
store-no-folder = 系統沒有提供存放資料的資料夾。請用 --profile 指定一個資料夾。
store-too-many-copies = 棋友已經打開了 9 個，達到了上限。請先關閉一個。
store-full = 磁碟已滿，無法寫入 { $path }。請清理出一些空間。
store-read-only = 棋友沒有權限寫入 { $path }。請去掉唯讀限制，或用 --profile 換一個資料夾。
store-damaged = { $path } 已損壞，棋友沒有改動它。請從備份還原；想重新開始的話，把它和以它的名字開頭的檔案一起移走。
store-newer = { $path } 來自更新版本的棋友，沒有被改動。請先更新棋友。
store-other = 無法使用 { $path }（{ $cause }）。請檢查磁碟，或用 --profile 換一個資料夾。
save-failed = 剛才的操作沒能儲存，已經撤回，對局暫時停下。{ $cause }棋友會不斷重試。
save-again = 已經可以正常儲存，請繼續。
save-unreadable = 有 { $count } 局儲存的棋無法讀取，棋友沒有改動它們。可以從備份中找回。
settings-unusable = { $cause }在此之前，對設定的修改不會儲存。
settings-bad-values = 這些設定無法讀取，已改用預設值：{ $keys }。請重新設定，或修改 { $path }。

## Starting the window

no-window-display = 沒有可用的圖形介面，無法開啟視窗。請在桌面環境中啟動棋友，或設定 DISPLAY。
no-window-library = 系統裡缺少開啟視窗所需的函式庫。在 Debian 或 Ubuntu 上請執行：sudo apt install { $packages }
no-window-failed = 無法開啟視窗（{ $cause }）。
no-window-built = 這個棋友在編譯時沒有包含視窗。用預設功能重新編譯即可。
no-window-terminal =
    也可以直接在終端機裡下棋：
      qiyou play xiangqi
      qiyou listen
      qiyou invite 位址 gomoku
      qiyou --help
second-title = 棋友已經打開了
second-text = 你可以用「{ $name }」的身分再開一個，對局各自獨立。想在一台電腦上試試邀請，這樣正合適。
second-play = 作為第二位玩家開啟
second-notice = 棋友已經打開了，所以這次以「{ $name }」的身分下棋，金鑰、對局和連接埠各自獨立。
start-failed = 棋友無法啟動
start-retry = 重試
start-set-aside = 保留損壞的檔案，重新開始

## The window

nav-play = 對弈
nav-board = 棋盤
nav-games = 棋譜
nav-help = 規則
nav-settings = 設定
nav-flip = 翻轉
button-accept = 接受
button-decline = 拒絕
button-cancel = 取消
button-close = 關閉
button-ok = 知道了
button-continue = 繼續
button-view = 檢視
more-invitations = 還有 { $count } 個邀請
home-new-game = 新對局
home-opponent = 對手
home-friend = 好友
home-same-screen = 雙人同機
home-side = 我執
home-random = 隨機
home-size = 路數
home-rules = 規則
home-opening = 開局
home-handicap = 讓子
home-handicap-none = 不讓
home-fen = 局面
home-fen-hint = 貼上局面的 FEN 字串
home-side-opens = 我先擺
home-side-answers = 對方先擺
home-clock = 用時
home-clock-none = 不計時
home-clock-custom = 自訂
home-clock-whole = 整局計時
home-clock-each = 每步計時
home-clock-minutes = 分鐘，每步加
home-clock-seconds = 秒
home-clock-invalid = 整局計時為 1 到 600 分鐘、每步加 0 到 600 秒；每步計時為 1 到 3600 秒。
home-address = 好友的位址
home-no-account = 無需註冊帳號
home-address-hint = IP 位址:連接埠，或電腦名稱
home-invite = 邀請
home-same-screen-text = 兩個人在這台電腦上輪流走棋。
home-start = 開始
home-own-address = 我的位址
home-other-addresses = 其他可用位址
home-only-this-computer = 目前只有這台電腦能連到你。要和好友下棋，請先連上網路。
home-copy = 複製
home-copied = 已複製
home-how = 如何和好友下棋
home-how-1 = 兩個人連上同一個網路，都開啟棋友。
home-how-2 = 一人輸入對方位址，點「邀請」。
home-how-3 = 另一人點「接受」，就可以開始了。
home-games = 我的對局
home-adjourned = 已封盤 · 走了 { $count } 步
home-awaited = 對方正在等你
games-empty = 下完的棋會儲存在這裡。
games-moves = 共 { $count } 步
games-more = 顯示更多
table-you = { $name }（我）
table-connected = 已連線 · { $millis } ms
table-silent = 連線中斷
table-calling = 正在連線…
table-hint-opening = 請看棋盤下方的開局提示。
table-hint-past = 正在回顧之前的局面。
table-left = 已離開
table-to-move = 思考中
table-waiting = 等待中
table-moves = 著法
table-no-moves = 還沒有走棋
table-hint-slide = 先點棋子，再點落點；也可以直接拖曳。
table-hint-place = 點棋盤上的空位落子。
table-hint-wait = 對方走棋後會顯示在棋盤上。
table-hint-left = 棋局已儲存。可以在這裡等，也可以封盤。
table-peer-silent = 聯絡不上對方
table-peer-left = 對方已離開
table-out-of-step = 雙方棋局不一致
table-resign = 認輸
table-adjourn = 封盤
table-undo = 悔棋
table-claim = 申請判勝
table-hint-claim-in = 可以等待、封盤，或在 { $time } 後申請判勝。
table-next-round = { $seconds } 秒後開始下一局
table-stop = 取消
table-present = 回到目前局面
table-score = 得分 { $points }
table-restart = 重新開始
confirm-resign = 確定要認輸嗎？
confirm-resign-text = 認輸後，{ $winner }獲勝。
confirm-restart = 要重新開始嗎？
confirm-restart-text = 棋盤將恢復原樣，重新下一局。
confirm-stay = 繼續下棋
confirm-adopt = 要採用對方的紀錄嗎？
confirm-adopt-text = 棋局將按對方的紀錄繼續，即使對方的著法更少。你的紀錄會保留在棋譜裡。只需要一方這樣做。
confirm-draw = 雙方同意和棋嗎？
confirm-draw-text = 本局結束，各得半分。
confirm-abort = 要作廢這局棋嗎？
confirm-abort-text = 本局結束，不計勝負。
confirm-claim = 要申請判勝嗎？
confirm-claim-text = 本局將結束，並註明是你單方面申請的。想改天接著下，請選「封盤」。
settings-name = 我的名字
settings-name-text = 好友會在邀請上看到這個名字。
settings-language = 語言
settings-theme = 外觀
settings-system = 跟隨系統
settings-light = 淺色
settings-dark = 深色
settings-notation = 象棋記譜方式
settings-auto-rematch = 自動再來一局
settings-never = 關閉
settings-always = 所有棋類
settings-port = 連接埠
settings-port-text = 好友透過 UDP 連接埠 { $port } 連到你。一般不需要修改。
settings-port-apply = 使用此連接埠
settings-port-invalid = 連接埠應是 1 到 65535 之間的數字，例如 8888。
settings-second-player = 你是這台電腦上的第二位玩家，這裡的修改只在本視窗關閉前有效。

## The terminal

term-listening = 正以 { $name } 的身分等待邀請。你的位址：{ $address }
term-answer = 請輸入 accept（接受）或 decline（拒絕）。
term-started = 與 { $name } 下{ $game }
term-help-hint = 請輸入著法，例如 { $example }；輸入 help 檢視說明。
term-moved = { $number }. { $colour }：{ $played }
term-acted = { $colour }：{ $played }
term-result = { $reason }，{ $result }。
term-after-game = 輸入 rematch 再來一局，或 quit 結束。
term-offered = { $name }：{ $offer }（輸入 accept 接受，或 decline 拒絕）
term-took-back = 已悔棋，還剩 { $ply } 步。
term-paused = 已暫停。輸入 continue 繼續。
term-continued = 棋局繼續。
term-away = 可以等待，輸入 quit 封盤，或在 5 分鐘後輸入 claim 申請判勝。
term-claimable = 已經等了 5 分鐘。可以輸入 claim 申請判勝，也可以繼續等。
term-adopt = 輸入 adopt 採用對方的紀錄。
term-switch = 輸入 switch { $id } 切換到那一局。
term-no-such-game = 沒有編號以「{ $id }」開頭的棋局，或者不止一局。未下完的棋：
term-nothing-to-resume = 沒有未下完的棋。可以用 play、invite 或 listen 開始一局。
term-bad-phrase = 可用的常用語有：hello、nice_move、one_moment、thanks、good_game。
term-bad-ply = 請輸入 0 到 { $count } 之間的步數，例如：board 0
term-past = 這是第 { $ply } 步後的局面，共 { $count } 步。輸入 board 回到目前局面。
term-score = 比分 { $first } : { $second }
term-choose = 輸入 swap 改執{ $other }，或 keep 繼續執{ $own }。
term-choose-lay = 想再擺兩手，就直接輸入第一手的位置。
term-choose-offer = 想打點，就輸入第一個點，例如 offer:h10。
term-legend-forbidden = # = 黑方禁手
term-legend-offered = ? = 打點
term-confirm-resign = 確定認輸的話，請再輸入一次 resign。
term-no-game = 還沒有開始對局。輸入 help 檢視說明。
term-nothing-to-answer = 現在沒有需要答覆的邀請或請求。
term-help =
    輸入下面任意一項，再按 Enter：
      著法：象棋寫 炮二平五、C2=5 或 h2e2；其他棋寫 b2 或 2,2
      swap（交換）、keep（不換）、offer:h9（打點）、pick:h9（選點）、pass（停一手）
      accept（接受）、decline（拒絕）：答覆請求或邀請
      takeback（悔棋）、draw（求和）、pause（暫停）、continue（繼續）、abort（作廢）、rematch（再來一局）
      resign（認輸）
      claim（判勝）：等滿 5 分鐘後申請判勝
      adopt（採用）：雙方棋局不一致時，採用對方的紀錄
      say 內容、phrase hello、mute、unmute：聊天、常用語、靜音、取消靜音
      board（棋盤）、board N：目前局面，或第 N 步後的局面
      games、switch 編號：列出對局，切換對局
      quit（結束）：棋局會儲存，之後可用 qiyou resume 繼續
term-legal = 可走的著法（{ $count }）：{ $moves }
term-bad-move = 第 { $number } 步「{ $played }」不能走。{ $cause }
term-bad-stone = 不能在「{ $point }」擺子。{ $cause }

## The command line

usage-wrong-game = { $flag } 不適用於{ $game }，請去掉它。
usage-size = 路數應是 5 到 22 之間的數字。
usage-level = 級別是 1 到 10 的整數。
usage-threads = 請填 1 到 64 的整數。
usage-clock = 請寫成「分鐘+每步加秒」，例如 10+5；或每步的秒數，例如 60s。
usage-name = 名字至少要有一個可見的字元。
usage-unknown = 棋友不認識「{ $word }」。
usage-missing = 缺少：{ $what }
usage-value = 「{ $value }」不能用於 { $what }。
usage-choices = 可選：{ $choices }
usage-other = 這個指令寫得不對。
usage-see-help = 加上 --help 可以檢視用法。
help-usage = 用法:
help-commands = 指令
help-arguments = 參數
help-options = 選項
help-help = 顯示說明
help-version = 顯示版本
help-about = 和好友下象棋、五子棋、井字棋。不帶指令時開啟視窗。
help-play = 兩個人在這個終端機裡輪流下棋
help-invite = 邀請好友下棋
help-listen = 等待好友的邀請
help-resume = 繼續未下完的棋
help-id = 棋局的編號（可以只寫開頭）；不寫則是最近的一局
help-clock = 10+5：每方分鐘數加每步加秒；60s：每步限時
help-show = 顯示一個局面和裁判的判斷
help-perft = 統計象棋的走法路徑數
help-engine = 作為引擎供其他程式使用：UCI、UCCI 或 Gomocup 協議
help-engine-game = xiangqi（象棋）或 gomoku（五子棋）
help-engine-level = 1 到 10；預設 10，即全力
help-threads = 10 級搜尋所用的執行緒數；預設 1
help-profile = 存放設定、金鑰和對局的資料夾
help-port = UDP 連接埠；0 表示任選一個可用的連接埠
help-bind = 只使用本機的這個位址
help-name = 好友看到的名字
help-lang = 語言
help-json = 輸出 JSON，每行一個物件
help-game = 下哪種棋：xiangqi（象棋）、gomoku（五子棋）或 tictactoe（井字棋）
help-side = 你執哪一方：first（先手，預設）、second（後手）或 random（隨機）
help-rules = 五子棋規則：freestyle（無禁手）、standard（標準）、renju（連珠）或 caro
help-size = 五子棋棋盤的路數，5 到 22（預設 15）
help-fen = 象棋的起始局面
help-opening = 五子棋開局規則：free（自由）、pro、swap2 或 taraguchi10（塔拉山口）
help-handicap = 象棋紅方讓子：horse（單馬）、two-horses（雙馬）、chariot（一車）或 nine（九子）
help-vs = 對手是誰：human（真人）
help-address = 好友的位址：電腦名稱或 IP；連接埠不是 8888 時加上 :連接埠
help-timeout = 等待答覆的秒數（預設 120）
help-accept = 不詢問，直接接受邀請
help-black = 預先擺上的黑子，例如 h8,i9
help-white = 預先擺上的白子
help-moves = 先走的著法，用空格隔開
help-depth = 深度（步數）

## How to play

howto-title = 玩法
howto-repetition = 長將長捉
howto-xiangqi-goal = 紅方先走。將死對方，或讓對方無棋可走，就贏了。走到對方棋子的位置上，就把它吃掉。
howto-xiangqi-general = 將帥每次直走或橫走一步，士每次斜走一步，都不能出九宮。將帥不能在同一條直線上照面。
howto-xiangqi-elephant = 象走「田」字，不能過河。「田」字中間有棋子就走不了，叫塞象眼，圖中的馬就是這樣。
howto-xiangqi-horse = 馬走「日」字。前進方向緊挨著有棋子就走不了，叫拐馬腳，圖中的兵就是這樣。
howto-xiangqi-chariot = 車沿直線走，遠近不限，不能越過棋子。
howto-xiangqi-cannon = 炮的走法和車一樣，但吃子時中間必須正好隔一個棋子。
howto-xiangqi-pawn = 兵卒每次向前走一步，過河以後還可以橫走，不能後退。
howto-repetition-check = 同一局面第三次出現，棋局就結束。一方步步將軍，叫長將，判負。局面第二次出現時，棋友會提醒並圈出相關的棋子。
howto-repetition-chase = 步步捉對方同一個無根子（沒有保護的棋子），叫長捉，也判負。將帥和兵卒可以長捉，邀兌不算捉。馬、炮捉車，即使車有根也算捉；士、象捉車、馬、炮也一樣。
howto-repetition-draw = 其他的重複局面判和。雙方 60 回合沒有吃子，或者像圖中這樣都沒有能過河的棋子，也判和。
howto-tictactoe-win = X 先走，雙方輪流在空格裡落子。橫、豎或斜著連成三個就贏。
howto-tictactoe-draw = 棋盤下滿還沒有連成一線，就是和棋。
howto-five = 黑方先走，雙方輪流在空點落子。橫、豎或斜著連成五子就贏，棋盤下滿則和棋。
howto-freestyle-six = 無禁手規則下，連成六子或更多也算贏。
howto-standard-six = 標準規則下必須正好五子。連成六子或更多不犯規，但不算贏。
howto-caro-closed = Caro 規則下必須正好五子；兩頭都被對方棋子堵住的五子不算贏。
howto-caro-edge = 棋盤邊緣不算堵住，所以圖中的五子算贏。
howto-renju-three = 連珠對黑方有禁手。黑方不能一手同時形成兩個活三，叫三三禁手。活四是兩頭都能連成五子的四；活三是再下一子就真正能成活四的三。
howto-renju-four = 黑方也不能一手同時形成兩個四，即使在同一條線上，叫四四禁手。四三是允許的。
howto-renju-overline = 黑方還不能連成六子或更多，叫長連禁手。但只要正好連成五子就算贏。白方沒有禁手。雙方都可以停一手，連續各停一手則和棋。
howto-pro-centre = Pro 開局用來削弱黑方的先手。第 1 手下在天元，第 2 手位置不限。
howto-pro-third = 第 3 手必須下在中央 5×5 範圍外，之後就自由了。
howto-swap2-three = Swap2 是一人擺、一人選。先由一方擺三手：黑、白、黑。
howto-swap2-five = 另一方可以選黑或選白；也可以再擺一白一黑，讓先擺的一方來選。選好後由白方走。交換時各人的用時不變。
howto-taraguchi-area = 第 1 到第 4 手依序下在天元和中央 3×3、5×5、7×7 範圍內。每下一手，對方都可以交換。
howto-taraguchi-five = 第 4 手之後有兩種下法。一是先決定是否交換，再由黑方在中央 9×9 內下第 5 手，對方還可以再交換一次。
howto-taraguchi-offers = 二是不交換，由黑方在任意位置打十個互不對稱的點。白方選一個作為第 5 手，再下第 6 手。
