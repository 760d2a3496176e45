"""What the Chinese words around a place name say about it.

The patterns are of folded text.
"""

import re

# Where the report was filed.
DATELINE = re.compile(
    r"(?:^|(?<=[社网报端\s【(（]))[^\s\d，。,社网报]{2,8} ?"  # 中新网北京
    r"\d{1,2}月\d{1,2}日专?[电讯](?![梯力厂站动器线路缆车池])"  # 5月13日电
    r"|(?:本报|新华社|中新[社网]|中央社)[^\s\d，。,]{2,6}?"  # 本报渭南
    r"(?:\d{1,2}日)?(?:专|综合外)?[电讯](?![话视梯力厂站动])"  # 讯
)

# The end of a date, which would begin a name in 5日本市 or 12日照常.
DAY = re.compile(r"(?<=\d)(?<!\d{3})日")

# What follows a name that is only borrowed.
BORROWED = re.compile(
    r"[东南西北中]?(?:路(?![段面上边口])|大[道街]|街(?![头区道上]))"  # 南京路, 南京西路, 山东街
    r"|(?<=[东南西北])(?:部(?![分门署队])|侧(?!翻)|[岸麓坡])"  # 火山东侧, 运河南岸
    r"|市?时间"  # 北京时间
    r"|[籍裔]|产(?![业品])|制造的|牌照"  # 菲律宾籍, 俄罗斯产
    r"|驻(?!马店|地)"  # 美国驻伊拉克使馆
    r"|(?:货|油|渔|邮|客|商)[轮船]|游客|公民|留学生"  # 中国游客
    r"|[日晚时早晨]报|卫视|电视台|新闻[网社周]|通讯社|地震台网"  # 北京晚报
)

# What follows a name that says who acts or speaks. It hints at the place, but less than the name alone does.
ACTOR = re.compile(
    r"[军方队人媒《]|国防|总[统理]|政府|外[交长]|[海空陆]军|武装"  # 以色列军方, 美国总统
    r"|航空|大?使馆|总?领事?馆|的?(?:导弹|战机|无人机)"  # 马来西亚航空, 伊朗的导弹
    r"|飞往|[对向在]"  # 俄罗斯对, 美国在
)

# What comes before the place that hosts a foreign army or embassy: 美国驻伊拉克使馆
HOST = re.compile(r"(?<=驻)")

# What follows a village or an estate that has the name of some county: 南平镇, 光明小区
VILLAGE = re.compile(r"镇(?!区)|乡(?![镇村])|村(?![民庄镇])|[山河湖]镇|道(?!路)|立交|小区|大厦")

# What follows a town that has the name of some country: 马拉维市
TOWN = re.compile(r"[市镇县](?![民中区场长])")

# A country by its first character: 黎南部, 俄首都, 美军驻伊基地
INITIAL = re.compile(r"(?P<own>.)(?:[东南西北中]{1,2}部|首都|境内|.{0,4}城市)|.{0,3}驻(?P<host>.)")

# A place of several provinces.
WIDE = re.compile(
    r"全国|我国|京津冀|华[北南东中]|东北|[南北]方|黄淮|江淮|江南|流域|[多两三等]省|省[市份]|[东南西北中]部"
)

# A place in no country.
OPEN_SEA = re.compile(r"[红黑]海|地中海|波罗的海|阿拉伯海|加勒比海|亚丁湾|(?:太平|大西|印度)洋|海峡|公海|国际水域")

# One place, though two are named: 四川与云南交界处
BORDER = re.compile(r"交界")

# Between the places of a list: 北京、河北和天津
SEPARATOR = re.compile(r"[、，,；;/]|以?及|和(?![平田])|与")
