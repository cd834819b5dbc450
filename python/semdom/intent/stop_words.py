"""Words of a request that say nothing, or little, about what is sought."""

_STOP_WORDS = """
a about after again all also am an and any anything are as at be because been before being between both but by can
could did didn do does doesn doing don during each for from had has have having he her here hers him his how i if in
into is isn it its itself just ll me might mine must my myself nor not of on or our ours out over own please re shall
she should so some someone something such than that the their theirs them then there these they this those through to
too until up us ve very was we were what when where whether which while who whom whose why will with won would you
your yours actually really currently exactly d l m s t
al como con cual cuál cuáles cuando cuándo cómo de del donde dónde el ella en es esta este esto está hay la
las le lo los
mi para por puedo que quiero qué quién se su sus tiene un una y
à au aux avec ce ces cet cette comment dans des du elle est et il je j les leur ma mes mon ne nous où par pas peut pour
puis qu quand quel quelle quelles quels qui quoi sa ses sont sur une veux votre vous
auf aus bei das dem den der die ein eine einem einen einer es für gibt ich im ist kann mein meine mit nach
nicht oder sie
sind und von wann welche welcher welches wer wie wird wo zu zum zur
bao cho các có của gì hãy không khi là muốn một nào này những ở thế tôi trang trong và về được đâu để
o os da uma um em na qual
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

_WEAK_WORDS = """
actual available best big certain come company current detail details do done down find first get gets getting give
given go going good got happen happened info information item items kind kinds know let like list listed long look
looking lot made main make many mean more most much need needed no now off offer offers one ones only open other page
pages people put say says section see show site sort still stuff take takes tell thing things try type types use used
using want way ways web website work
above amount among below besides biggest bottom chart compare compared earliest equal fewer fewest greater greatest
higher highest larger largest least less lower lowest number same smaller smallest table top
"""
WEAK_WORDS = frozenset(_WEAK_WORDS.split())

# These are searched for, but they are how people ask and not what they ask about, so a page is not said to lack them.
_ASKING_WORDS = """
able accept add allow appear apply ask become begin bring call came carry check choose click consist contain cover
describe different either else enter exist expect explain feature follow handle help hit hold include involve keep
last learn leave main mention name new next opposite particular person pick possible prefer press previous provide put
rank reach read receive recommend refer require right run said select sell send serve set specialize specialise
specific start stay suggest supply support tap teach think took total turn usual visit went without
across against along around behind beside beyond inside near outside per since toward towards under upon versus via
within box button checkbox dropdown field icon input link menu option tab textbox tick toggle
"""
ASKING_WORDS = frozenset(_ASKING_WORDS.split())

# Taken out wherever they stand, the longest first.
UNSPACED_STOP_WORDS = (
    *("について", "ください", "教えて", "ですか", "ますか", "为什么", "怎么样", "什么", "怎么", "如何", "哪里", "哪个"),
    *("这个", "那个", "请问", "可以", "我想", "我要", "一下", "是否", "的", "吗", "呢", "了", "是", "请", "我", "何"),
)
