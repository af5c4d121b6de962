## Names

app-name = 棋友
game-xiangqi = 象棋
game-gomoku = 五子棋
game-tictactoe = 井字棋
colour-red = 红方
colour-black = 黑方
colour-white = 白方
colour-x = X方
colour-o = O方
role-general = 将帅
role-advisor = 士
role-elephant = 象
role-horse = 马
role-chariot = 车
role-cannon = 炮
role-pawn = 兵卒
terms-size = { $size } 路
terms-set-position = 自定局面
terms-you-first = 你执{ $colour }，先走
terms-you-second = 你执{ $colour }，后走
terms-you-open = 你先落子，黑白在开局中决定
terms-they-open = 对方先落子，黑白在开局中决定
rules-freestyle = 无禁手
rules-standard = 标准
rules-renju = 连珠
rules-caro = Caro
opening-free = 自由开局
opening-pro = Pro
opening-swap2 = Swap2
opening-taraguchi = 塔拉山口-10
handicap-horse = 让单马
handicap-two-horses = 让双马
handicap-chariot = 让单车
handicap-nine = 让九子
terms-handicap = 红方{ $handicap }
action-pass = 停一手
action-swap = 交换
action-keep = 不换
action-offer = 打点 { $point }
action-pick = 选 { $point }
terms-increment = { $minutes } 分钟，每步加 { $seconds } 秒
terms-minutes = 每方 { $minutes } 分钟
terms-each-move = 每步 { $seconds } 秒
player-number = 玩家 { $number }

## Refused moves

refused-unreadable-xiangqi = 看不懂这步棋。请写成 炮二平五、C2=5 或 h2e2 的样子。
refused-unreadable-point = 看不懂这个位置。请写字母加数字，例如 b2。
refused-game-over = 这局棋已经结束了。
refused-off-board = 这个位置在棋盘外面。
refused-point-taken = 这里已经有棋子了。
refused-no-piece = 那里没有棋子。
refused-not-your-piece = 那是对方的棋子。
refused-own-piece = 那里有你自己的棋子。
refused-general-shape = 将帅每次只能直走或横走一步。
refused-advisor-shape = 士每次只能斜走一步。
refused-elephant-shape = 象要走“田”字。
refused-horse-shape = 马要走“日”字。
refused-chariot-shape = 车只能走直线。
refused-cannon-shape = 炮只能走直线。
refused-pawn-shape = 兵卒每次走一步，不能后退。
refused-path-blocked = 中间有棋子挡着。
refused-horse-leg = 蹩马腿，走不了。
refused-elephant-eye = 塞象眼，走不了。
refused-elephant-river = 象不能过河。
refused-leaves-palace = 将帅和士不能走出九宫。
refused-cannon-screen = 炮吃子时，中间要正好隔一个棋子。
refused-pawn-before-river = 兵卒过河以后才能横走。
refused-self-check = 这样走会被将军。
refused-still-in-check = 正被将军，请先应将。
refused-facing-generals = 将帅不能照面。
refused-no-such-piece = 那里没有这个棋子，请核对路数。
refused-ambiguous = 有两个棋子都能这样走。请写明前后，例如 前车平八。
refused-forbidden = 这是黑方的禁手点：{ $foul }。
refused-no-passing = 只有连珠在开局结束后才能停一手。
refused-outside-area = 这一子要下在{ $area }。
refused-must-place = 现在不需要选择，请落子。
refused-must-choose = 请先选择：交换黑白，还是不换。
refused-must-offer = 请继续打点，一共要打十个。
refused-must-pick = 请从十个打点中选一个。
refused-already-offered = 这里已经打过点了。
refused-symmetric = 这个点和已有的打点对称，算同一手。请换一个。
refused-not-your-turn = 还没轮到你。
refused-out-of-step = 双方的棋局不一致，暂时不能继续。
refused-in-step = 双方的棋局一致，不需要采用对方的记录。
refused-no-copy = 对方那里没有这局棋。请让对方采用你的记录。
refused-paused = 棋局已暂停。
refused-not-paused = 棋局没有暂停。
refused-wrong-time = 时间已经用完了。
refused-nothing-to-take-back = 还没有可以悔的棋。
refused-no-such-offer = 这个请求已经失效了。
refused-not-over = 下完这一局才能再来一局。
refused-too-early-to-claim = 等对方满 5 分钟以后才能申请判胜。
refused-not-connected = 对方不在线，请等对方回来再试。
refused-no-peer = 只有联网对局才能这样做。
refused-too-fast = 太快了：每秒最多 5 条消息或请求。请稍等一下。
refused-too-long = 一条消息最多 500 个字，请分几次发。
refused-nothing-to-say = 请先输入要说的话。

## Positions

fen-refused = 这个局面不能用。{ $cause }
fen-rank-count = FEN 应有 10 行，用 / 隔开；这里有 { $count } 行。
fen-rank-width = 从上数第 { $rank } 行加起来不是 9 个位置。
fen-letter = “{ $letter }”不是棋子。可用的字母是 K A B N R C P，以及 E 和 H。
fen-side = 棋盘后面应写 w 或 r（红方走），或 b（黑方走）。
fen-counter = 结尾最多只能有两个整数，例如“- - 0 1”。
fen-no-general = { $colour }没有将帅。
fen-too-many = { $colour }的{ $role }太多了。
fen-misplaced = { $colour }的{ $role }不可能走到 { $point }。
fen-pawns-stacked = { $colour }在 { $file } 线上有两个没过河的兵卒。
fen-generals-face = 将帅照面了。
fen-check-ignored = 刚走完的一方正被将军，请改一下轮到谁走。
fen-already-over = 这个局面已经分出胜负或按规则判和，没法接着下。

## The state of a game

turn-yours = 轮到你走棋
turn-theirs = 等待 { $name } 走棋
turn-colour = 轮到{ $colour }走棋
turn-check = 将军！
turn-player = 轮到玩家 { $number }
result-you-win = 你赢了
result-you-lose = 你输了
result-replaced = 你原来的记录
turn-paused = 已暂停
turn-low-time = 时间不多了：{ $time }
result-colour-wins = { $colour }获胜
result-draw = 和棋
result-none = 不计胜负
reason-checkmate = 将死
reason-stalemate = { $loser }被困毙，无棋可走
reason-perpetual-check = { $loser }长将判负
reason-perpetual-chase = { $loser }长捉判负
reason-repetition = 同一局面出现三次，不变作和
reason-sixty-moves = 双方 60 回合没有吃子
reason-no-attackers = 双方都没有能过河的棋子
reason-both-passed = 双方连续停一手
reason-five = 五子连珠
reason-three = 三子连成一线
reason-full-board = 棋盘已下满
reason-too-long = 已达到 10000 步的上限
reason-resignation = { $loser }认输
reason-both-resigned = 双方同时认输
reason-time = { $loser }超时
reason-agreement = 双方同意和棋
reason-aborted = 本局作废
reason-claim = { $winner }等满 5 分钟后单方面申请判胜
reason-both-claimed = 双方都申请了判胜
reason-replaced = 采用对方的记录时留下的副本
peer-silent = 联系不上 { $name }，正在重新连接…
peer-back = 已和 { $name } 重新连上。
peer-left = { $name } 已经离开。
rift-illegal-entry = 有一方收到了不合规则的着法。其中一方可以采用对方的记录。
rift-forgotten-entry = 这台电脑缺少部分着法，可能是恢复过备份。采用对方的记录即可继续。
rift-peer-forgot = 对方的记录缺少部分着法，请让对方采用你的记录。
rift-mended = 双方的记录已一致，可以继续。
rift-unknown-game = 对方那里已经没有这局棋了，请让对方采用你的记录。
rift-unknown-entry = 有一方的棋友版本太旧，请双方都更新到最新版。
rift-different-logs = 双方记录的着法不一样。请商量以谁的为准，再由另一方采用。
rift-adopt = 采用对方的记录
rift-copy-refused = 对方的记录不合规则或条件不同，所以保留了你的记录。请让对方采用你的记录。
stray = { $name } 那里有一局你们的棋，这台电脑上却没有。
stray-ignore = 忽略
key-changed = { $name } 的密钥和上次不一样。可能是换了电脑；如果不确定，请用别的方式问问对方。
awaited = { $name } 正在等你继续下棋。
clock-running = 和 { $name } 的棋局轮到你走，正在计时：{ $time }。
game-ended = 和 { $name } 的{ $game }：{ $result }。

## The referee

warn-check = { $colour }长将，必须变着，再重复就判负。
warn-chase = { $colour }长捉{ $role }，必须变着，再重复就判负。
warn-draw = 局面已重复，再出现一次就判和。
warn-mutual = 双方都在长将或长捉，都不变着就判和。
warn-passed = { $colour }停了一手，再停一手就是和棋。
list-separator = 、
warn-pieces = 涉及的棋子：{ $points }
foul-three = 三三
foul-four = 四四
foul-overline = 长连
foul-explained = { $point } 是黑方的禁手点：{ $foul }（{ $lines }）。
foul-hint = 打叉的是黑方的禁手点。把鼠标移上去可以看到原因。
area-anywhere = 任意位置
area-centre = 天元
area-within = 中央 { $side }×{ $side } 范围内
area-beyond = 中央 { $side }×{ $side } 范围外
step-place = 请下第 { $number } 手（{ $colour }），下在{ $area }。
step-lay = 请摆第 { $number } 手（{ $colour }），共摆 { $last } 手。之后由对方选黑白，要尽量摆成均势。
step-choose = 请选择执黑还是执白。下一手由{ $colour }走。
step-choose-or-lay = 请选择执黑还是执白，下一手由白方走。也可以再摆两手，让对方来选。
step-choose-or-offer = 请选择执黑还是执白，第 5 手下在中央 9×9 内。也可以继续执黑，提出十个候选点（打点），由白方选一个。
step-offer = 请打第 { $number } 个点（共 10 个），位置不限。白方会从中选一个。
step-pick = 请从十个打点中选一个作为黑方的第 5 手，然后由你走第 6 手。
step-their-stone = 对方正在下开局的第 { $number } 手。
step-their-choice = 对方正在选择执黑还是执白。
step-their-offer = 对方正在打十个点，之后由你选一个。
step-their-pick = 对方正在从你的打点中选一个。
step-you-hold = 你现在执{ $colour }。
step-player-holds = 玩家 { $number } 现在执黑方。
step-take = 改执{ $colour }
step-stay = 继续执{ $colour }
step-add-two = 再摆两手
step-offer-ten = 打十个点
step-pass = 停一手
clash-renju-size = 连珠只用 15 路棋盘，请去掉 --size。
clash-pro-size = Pro 开局需要有天元并留出空间：路数要是 7 以上的奇数。
clash-taraguchi = 塔拉山口是连珠的开局规则，请加上 --rules renju。
clash-flags = { $first } 和 { $second } 都指定了开局方式，只能用一个。

## Offers and chat

offer-takeback-one = 对方想悔一步棋
offer-takeback-more = 对方想悔棋，退回 { $count } 步
offer-draw = 对方求和
offer-pause = 对方请求暂停
offer-continue = 对方请求继续
offer-abort = 对方想作废本局，不计胜负
offer-rematch = 再来一局？
wish-takeback = 悔棋
wish-draw = 求和
wish-pause = 暂停
wish-continue = 继续
wish-abort = 作废
wish-rematch = 再来一局
wish-asked = 已请求“{ $wish }”，等待对方答复…
wish-declined = 对方没有同意“{ $wish }”。
phrase-hello = 你好
phrase-nice-move = 好棋！
phrase-one-moment = 请稍等
phrase-thanks = 谢谢
phrase-good-game = 多谢指教
chat-title = 聊天
chat-hint = 说点什么…
chat-you = 我
chat-mute = 屏蔽
chat-unmute = 取消屏蔽
chat-muted = 已屏蔽对方的消息。

## Invitations

invited = { $name } 邀请你下{ $game }
invitation-withdrawn = { $name } 的邀请已取消或已过期。
invitation-accepted = 已接受，等待 { $name } 开局…
invitation-calling = 正在连接 { $to }…
invitation-no-answer-yet = { $to } 还没有回应。请核对地址，并确认对方已打开棋友。仍在尝试…
invitation-delivered = 等待 { $to } 接受邀请…
address-empty = 请先输入好友的地址。地址就在对方的首页上。
address-malformed = 地址格式不对。应该像 192.168.1.5:8888 这样，请照对方首页上的地址输入。
address-port = 冒号后面的端口应是 1 到 65535 之间的数字，例如 8888。
address-not-one-machine = 这不是某一台电脑的地址。请使用对方首页上显示的地址。
failed-name-not-found = 找不到名为“{ $to }”的电脑。请检查拼写，或改用对方的 IP 地址。
failed-unreachable = 从棋友当前使用的地址连不到 { $to }。请改用对方的 IPv4 地址，或启动时不要加 --bind。
failed-own-address = { $to } 是你自己的地址。请输入好友的地址，或把你的地址发给对方，让对方邀请你。
failed-incompatible = { $to } 使用的“棋友”版本与你的不兼容。请双方都更新到最新版。
failed-no-answer = { $to } 没有回应。请核对地址，确认对方已打开棋友、防火墙已放行，并且你们在同一个网络里。也可以让对方来邀请你。
failed-unanswered = { $to } 收到了邀请，但没有及时答复。等对方回到电脑前再邀请一次吧。
failed-declined = { $to } 拒绝了你的邀请。可以换一种棋，或者稍后再试。
failed-unknown-terms = { $to } 使用的“棋友”不支持这种棋或这些规则。请对方更新，或换一种玩法。
failed-too-many = { $to } 已有 8 个邀请待答复，达到了上限。请过几分钟再试。
failed-peer-left = { $to } 还没答复就关闭了棋友。等对方打开后再邀请一次吧。

## The port and the profile

port-taken = 端口 { $port } 已被其他程序占用。请关闭那个程序，或换一个端口。
port-refused = 系统不允许棋友使用端口 { $port }。请换一个大于 1024 的端口。
port-not-our-address = { $ip } 不是这台电脑的地址。请改正 --bind，或者去掉它。
port-other = 无法打开网络端口（{ $cause }）。请检查网络后重新启动棋友。
port-moved = 端口 { $wanted } 不可用，已改用 { $port }。告诉好友地址时请带上端口。
store-no-folder = 系统没有提供存放数据的文件夹。请用 --profile 指定一个文件夹。
store-too-many-copies = 棋友已经打开了 9 个，达到了上限。请先关闭一个。
store-full = 磁盘已满，无法写入 { $path }。请清理出一些空间。
store-read-only = 棋友没有权限写入 { $path }。请去掉只读限制，或用 --profile 换一个文件夹。
store-damaged = { $path } 已损坏，棋友没有改动它。请从备份恢复；想重新开始的话，把它和以它的名字开头的文件一起移走。
store-newer = { $path } 来自更新版本的棋友，没有被改动。请先更新棋友。
store-other = 无法使用 { $path }（{ $cause }）。请检查磁盘，或用 --profile 换一个文件夹。
save-failed = 刚才的操作没能保存，已经撤回，对局暂时停下。{ $cause }棋友会不断重试。
save-again = 已经可以正常保存，请继续。
save-unreadable = 有 { $count } 局保存的棋无法读取，棋友没有改动它们。可以从备份中找回。
settings-unusable = { $cause }在此之前，对设置的修改不会保存。
settings-bad-values = 这些设置无法读取，已改用默认值：{ $keys }。请重新设置，或修改 { $path }。

## Starting the window

no-window-display = 没有可用的图形界面，无法打开窗口。请在桌面环境中启动棋友，或设置 DISPLAY。
no-window-library = 系统里缺少打开窗口所需的库。在 Debian 或 Ubuntu 上请运行：sudo apt install { $packages }
no-window-failed = 无法打开窗口（{ $cause }）。
no-window-built = 这个棋友在编译时没有包含窗口。用默认功能重新编译即可。
no-window-terminal =
    也可以直接在终端里下棋：
      qiyou play xiangqi
      qiyou listen
      qiyou invite 地址 gomoku
      qiyou --help
second-title = 棋友已经打开了
second-text = 你可以用“{ $name }”的身份再开一个，对局各自独立。想在一台电脑上试试邀请，这样正合适。
second-play = 作为第二位玩家打开
second-notice = 棋友已经打开了，所以这次以“{ $name }”的身份下棋，密钥、对局和端口各自独立。
start-failed = 棋友无法启动
start-retry = 重试
start-set-aside = 保留损坏的文件，重新开始

## The window

nav-play = 对弈
nav-board = 棋盘
nav-games = 棋谱
nav-help = 规则
nav-settings = 设置
nav-flip = 翻转
button-accept = 接受
button-decline = 拒绝
button-cancel = 取消
button-close = 关闭
button-ok = 知道了
button-continue = 继续
button-view = 查看
more-invitations = 还有 { $count } 个邀请
home-new-game = 新对局
home-opponent = 对手
home-friend = 好友
home-same-screen = 同屏对弈
home-side = 我执
home-random = 随机
home-size = 路数
home-rules = 规则
home-opening = 开局
home-handicap = 让子
home-handicap-none = 不让
home-fen = 局面
home-fen-hint = 粘贴局面的 FEN 串
home-side-opens = 我先摆
home-side-answers = 对方先摆
home-clock = 用时
home-clock-none = 不计时
home-clock-custom = 自定义
home-clock-whole = 整局计时
home-clock-each = 每步计时
home-clock-minutes = 分钟，每步加
home-clock-seconds = 秒
home-clock-invalid = 整局计时为 1 到 600 分钟、每步加 0 到 600 秒；每步计时为 1 到 3600 秒。
home-address = 好友的地址
home-no-account = 无需注册账号
home-address-hint = IP 地址:端口，或电脑名
home-invite = 邀请
home-same-screen-text = 两个人在这台电脑上轮流走棋。
home-start = 开始
home-own-address = 我的地址
home-other-addresses = 其他可用地址
home-only-this-computer = 目前只有这台电脑能连到你。要和好友下棋，请先连上网络。
home-copy = 复制
home-copied = 已复制
home-how = 怎样和好友下棋
home-how-1 = 两个人连上同一个网络，都打开棋友。
home-how-2 = 一人输入对方地址，点“邀请”。
home-how-3 = 另一人点“接受”，就可以开始了。
home-games = 我的对局
home-adjourned = 已封盘 · 走了 { $count } 步
home-awaited = 对方正在等你
games-empty = 下完的棋会保存在这里。
games-moves = 共 { $count } 步
games-more = 显示更多
table-you = { $name }（我）
table-connected = 已连接 · { $millis } ms
table-silent = 连接中断
table-calling = 正在连接…
table-hint-opening = 请看棋盘下方的开局提示。
table-hint-past = 正在回顾之前的局面。
table-left = 已离开
table-to-move = 思考中
table-waiting = 等待中
table-moves = 着法
table-no-moves = 还没有走棋
table-hint-slide = 先点棋子，再点落点；也可以直接拖动。
table-hint-place = 点棋盘上的空位落子。
table-hint-wait = 对方走棋后会显示在棋盘上。
table-hint-left = 棋局已保存。可以在这里等，也可以封盘。
table-peer-silent = 联系不上对方
table-peer-left = 对方已离开
table-out-of-step = 双方棋局不一致
table-resign = 认输
table-adjourn = 封盘
table-undo = 悔棋
table-claim = 申请判胜
table-hint-claim-in = 可以等待、封盘，或在 { $time } 后申请判胜。
table-next-round = { $seconds } 秒后开始下一局
table-stop = 取消
table-present = 回到当前局面
table-score = 得分 { $points }
table-restart = 重新开始
confirm-resign = 确定要认输吗？
confirm-resign-text = 认输后，{ $winner }获胜。
confirm-restart = 要重新开始吗？
confirm-restart-text = 棋盘将恢复原样，重新下一局。
confirm-stay = 继续下棋
confirm-adopt = 要采用对方的记录吗？
confirm-adopt-text = 棋局将按对方的记录继续，即使对方的着法更少。你的记录会保留在棋谱里。只需要一方这样做。
confirm-draw = 双方同意和棋吗？
confirm-draw-text = 本局结束，各得半分。
confirm-abort = 要作废这局棋吗？
confirm-abort-text = 本局结束，不计胜负。
confirm-claim = 要申请判胜吗？
confirm-claim-text = 本局将结束，并注明是你单方面申请的。想改天接着下，请选“封盘”。
settings-name = 我的名字
settings-name-text = 好友会在邀请上看到这个名字。
settings-language = 语言
settings-theme = 外观
settings-system = 跟随系统
settings-light = 浅色
settings-dark = 深色
settings-notation = 象棋记谱方式
settings-auto-rematch = 自动再来一局
settings-never = 关闭
settings-always = 所有棋类
settings-port = 端口
settings-port-text = 好友通过 UDP 端口 { $port } 连接你。一般不需要修改。
settings-port-apply = 使用此端口
settings-port-invalid = 端口应是 1 到 65535 之间的数字，例如 8888。
settings-second-player = 你是这台电脑上的第二位玩家，这里的修改只在本窗口关闭前有效。

## The terminal

term-listening = 正以 { $name } 的身份等待邀请。你的地址：{ $address }
term-answer = 请输入 accept（接受）或 decline（拒绝）。
term-started = 与 { $name } 下{ $game }
term-help-hint = 请输入着法，例如 { $example }；输入 help 查看帮助。
term-moved = { $number }. { $colour }：{ $played }
term-acted = { $colour }：{ $played }
term-result = { $reason }，{ $result }。
term-after-game = 输入 rematch 再来一局，或 quit 退出。
term-offered = { $name }：{ $offer }（输入 accept 接受，或 decline 拒绝）
term-took-back = 已悔棋，还剩 { $ply } 步。
term-paused = 已暂停。输入 continue 继续。
term-continued = 棋局继续。
term-away = 可以等待，输入 quit 封盘，或在 5 分钟后输入 claim 申请判胜。
term-claimable = 已经等了 5 分钟。可以输入 claim 申请判胜，也可以继续等。
term-adopt = 输入 adopt 采用对方的记录。
term-switch = 输入 switch { $id } 切换到那一局。
term-no-such-game = 没有编号以“{ $id }”开头的棋局，或者不止一局。未下完的棋：
term-nothing-to-resume = 没有未下完的棋。可以用 play、invite 或 listen 开始一局。
term-bad-phrase = 可用的短语有：hello、nice_move、one_moment、thanks、good_game。
term-bad-ply = 请输入 0 到 { $count } 之间的步数，例如：board 0
term-past = 这是第 { $ply } 步后的局面，共 { $count } 步。输入 board 回到当前局面。
term-score = 比分 { $first } : { $second }
term-choose = 输入 swap 改执{ $other }，或 keep 继续执{ $own }。
term-choose-lay = 想再摆两手，就直接输入第一手的位置。
term-choose-offer = 想打点，就输入第一个点，例如 offer:h10。
term-legend-forbidden = # = 黑方禁手
term-legend-offered = ? = 打点
term-confirm-resign = 确定认输的话，请再输入一次 resign。
term-no-game = 还没有开始对局。输入 help 查看帮助。
term-nothing-to-answer = 现在没有需要答复的邀请或请求。
term-help =
    输入下面任意一项，再按回车：
      着法：象棋写 炮二平五、C2=5 或 h2e2；其他棋写 b2 或 2,2
      swap（交换）、keep（不换）、offer:h9（打点）、pick:h9（选点）、pass（停一手）
      accept（接受）、decline（拒绝）：答复请求或邀请
      takeback（悔棋）、draw（求和）、pause（暂停）、continue（继续）、abort（作废）、rematch（再来一局）
      resign（认输）
      claim（判胜）：等满 5 分钟后申请判胜
      adopt（采用）：双方棋局不一致时，采用对方的记录
      say 内容、phrase hello、mute、unmute：聊天、短语、屏蔽、取消屏蔽
      board（棋盘）、board N：当前局面，或第 N 步后的局面
      games、switch 编号：列出对局，切换对局
      quit（退出）：棋局会保存，之后可用 qiyou resume 继续
term-legal = 可走的着法（{ $count }）：{ $moves }
term-bad-move = 第 { $number } 步“{ $played }”不能走。{ $cause }
term-bad-stone = 不能在“{ $point }”摆子。{ $cause }

## The command line

usage-wrong-game = { $flag } 不适用于{ $game }，请去掉它。
usage-size = 路数应是 5 到 22 之间的数字。
usage-level = 级别是 1 到 10 的整数。
usage-threads = 请填 1 到 64 的整数。
usage-clock = 请写成“分钟+每步加秒”，例如 10+5；或每步的秒数，例如 60s。
usage-name = 名字至少要有一个可见的字符。
usage-unknown = 棋友不认识“{ $word }”。
usage-missing = 缺少：{ $what }
usage-value = “{ $value }”不能用于 { $what }。
usage-choices = 可选：{ $choices }
usage-other = 这条命令写得不对。
usage-see-help = 加上 --help 可以查看用法。
help-usage = 用法:
help-commands = 命令
help-arguments = 参数
help-options = 选项
help-help = 显示帮助
help-version = 显示版本
help-about = 和好友下象棋、五子棋、井字棋。不带命令时打开窗口。
help-play = 两个人在这个终端里轮流下棋
help-invite = 邀请好友下棋
help-listen = 等待好友的邀请
help-resume = 继续未下完的棋
help-id = 棋局的编号（可以只写开头）；不写则是最近的一局
help-clock = 10+5：每方分钟数加每步加秒；60s：每步限时
help-show = 显示一个局面和裁判的判断
help-perft = 统计象棋的走法路径数
help-engine = 作为引擎供其他程序使用：UCI、UCCI 或 Gomocup 协议
help-engine-game = xiangqi（象棋）或 gomoku（五子棋）
help-engine-level = 1 到 10；默认 10，即全力
help-threads = 10 级搜索所用的线程数；默认 1
help-profile = 存放设置、密钥和对局的文件夹
help-port = UDP 端口；0 表示任选一个空闲端口
help-bind = 只使用本机的这个地址
help-name = 好友看到的名字
help-lang = 语言
help-json = 输出 JSON，每行一个对象
help-game = 下哪种棋：xiangqi（象棋）、gomoku（五子棋）或 tictactoe（井字棋）
help-side = 你执哪一方：first（先手，默认）、second（后手）或 random（随机）
help-rules = 五子棋规则：freestyle（无禁手）、standard（标准）、renju（连珠）或 caro
help-size = 五子棋棋盘的路数，5 到 22（默认 15）
help-fen = 象棋的起始局面
help-opening = 五子棋开局规则：free（自由）、pro、swap2 或 taraguchi10（塔拉山口）
help-handicap = 象棋红方让子：horse（单马）、two-horses（双马）、chariot（单车）或 nine（九子）
help-vs = 对手是谁：human（真人）
help-address = 好友的地址：电脑名或 IP；端口不是 8888 时加上 :端口
help-timeout = 等待答复的秒数（默认 120）
help-accept = 不询问，直接接受邀请
help-black = 预先摆上的黑子，例如 h8,i9
help-white = 预先摆上的白子
help-moves = 先走的着法，用空格隔开
help-depth = 深度（步数）

## How to play

howto-title = 怎么下
howto-repetition = 长将长捉
howto-xiangqi-goal = 红方先走。将死对方，或让对方无棋可走，就赢了。走到对方棋子的位置上，就把它吃掉。
howto-xiangqi-general = 将帅每次直走或横走一步，士每次斜走一步，都不能出九宫。将帅不能在同一条直线上照面。
howto-xiangqi-elephant = 象走“田”字，不能过河。“田”字中间有棋子就走不了，叫塞象眼，图中的马就是这样。
howto-xiangqi-horse = 马走“日”字。前进方向紧挨着有棋子就走不了，叫蹩马腿，图中的兵就是这样。
howto-xiangqi-chariot = 车沿直线走，远近不限，不能越过棋子。
howto-xiangqi-cannon = 炮的走法和车一样，但吃子时中间必须正好隔一个棋子。
howto-xiangqi-pawn = 兵卒每次向前走一步，过河以后还可以横走，不能后退。
howto-repetition-check = 同一局面第三次出现，棋局就结束。一方步步将军，叫长将，判负。局面第二次出现时，棋友会提醒并圈出相关的棋子。
howto-repetition-chase = 步步捉对方同一个无根子（没有保护的棋子），叫长捉，也判负。将帅和兵卒可以长捉，邀兑不算捉。马、炮捉车，即使车有根也算捉；士、象捉车、马、炮也一样。
howto-repetition-draw = 其他的重复局面判和。双方 60 回合没有吃子，或者像图中这样都没有能过河的棋子，也判和。
howto-tictactoe-win = X 先走，双方轮流在空格里落子。横、竖或斜着连成三个就赢。
howto-tictactoe-draw = 棋盘下满还没有连成一线，就是和棋。
howto-five = 黑方先走，双方轮流在空点落子。横、竖或斜着连成五子就赢，棋盘下满则和棋。
howto-freestyle-six = 无禁手规则下，连成六子或更多也算赢。
howto-standard-six = 标准规则下必须正好五子。连成六子或更多不犯规，但不算赢。
howto-caro-closed = Caro 规则下必须正好五子；两头都被对方棋子堵住的五子不算赢。
howto-caro-edge = 棋盘边缘不算堵住，所以图中的五子算赢。
howto-renju-three = 连珠对黑方有禁手。黑方不能一手同时形成两个活三，叫三三禁手。活四是两头都能连成五子的四；活三是再下一子就真正能成活四的三。
howto-renju-four = 黑方也不能一手同时形成两个四，即使在同一条线上，叫四四禁手。四三是允许的。
howto-renju-overline = 黑方还不能连成六子或更多，叫长连禁手。但只要正好连成五子就算赢。白方没有禁手。双方都可以停一手，连续各停一手则和棋。
howto-pro-centre = Pro 开局用来削弱黑方的先手。第 1 手下在天元，第 2 手位置不限。
howto-pro-third = 第 3 手必须下在中央 5×5 范围外，之后就自由了。
howto-swap2-three = Swap2 是一人摆、一人选。先由一方摆三手：黑、白、黑。
howto-swap2-five = 另一方可以选黑或选白；也可以再摆一白一黑，让先摆的一方来选。选好后由白方走。交换时各人的用时不变。
howto-taraguchi-area = 第 1 到第 4 手依次下在天元和中央 3×3、5×5、7×7 范围内。每下一手，对方都可以交换。
howto-taraguchi-five = 第 4 手之后有两种下法。一是先决定是否交换，再由黑方在中央 9×9 内下第 5 手，对方还可以再交换一次。
howto-taraguchi-offers = 二是不交换，由黑方在任意位置打十个互不对称的点。白方选一个作为第 5 手，再下第 6 手。
