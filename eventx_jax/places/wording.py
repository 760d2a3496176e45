"""How the words around a place name show that it does not say where. The patterns are of folded text."""

import re

# Where the report was filed.
DATELINE = re.compile(
    r"[^\s，。,（(]{0,14}?\d{1,2}月\d{1,2}日[电讯]"  # 中新网北京5月13日电
    r"|(?:本报|[社网])[^\s，。,]{2,6}?专?[电讯](?=[ (（])"  # 本报渭南讯 (记者
)

# What follows a name that is only borrowed.
BORROWED = re.compile(
    r"[东南西北中]?(?:路(?![段面上边口])|大[道街]|街(?![头区道上]))"  # 南京路, 南京西路, 山东街
    r"|市?时间"  # 北京时间
    r"|[籍裔产制式]|牌照"  # 菲律宾籍, 俄罗斯产
    r"|驻"  # 美国驻伊拉克使馆
    r"|大?使馆|总?领事?馆|领事"
    r"|(?:货|油|渔|邮|客|商)[轮船]|游客|公民|留学生|航空"  # 中国游客, 马来西亚航空
    r"|[日晚时早晨]报|卫视|电视台|新闻[网社周]|通讯社|地震台网"  # 北京晚报
)

# What follows a name that says who acts or speaks. It hints at the place, but less than the name alone does.
ACTOR = re.compile(r"[军方队人媒]|国防|总[统理]|政府|外[交长]|[海空陆]军|武装|[对向在与]|《|的?(?:导弹|战机|无人机)")

# Between the places of a list: 北京、河北和天津
SEPARATOR = re.compile(r"[、，,；;/]|以?及|和(?![平田])|与")
