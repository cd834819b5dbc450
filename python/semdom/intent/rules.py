"""The built-in rules: which phrasings mean which task, and what pages say that answers it.

Every rule whose phrase is in the intent applies, in this order, and the first that names a task decides it.
Phrases are in English, Spanish, French, German, Vietnamese, Chinese and Japanese.
"""

from __future__ import annotations

from typing import NamedTuple

from semdom.intent.fields import Phrases, Task
from semdom.intent.words import without_accents

# Without its accents, a shorter phrase may be a word of another language: "résume", "tìm".
LEAST_UNACCENTED_CHARS = 8


class Rule(NamedTuple):
    when: tuple[str, ...]
    """Normalised phrases, of which one must be in the intent. ^ ties one to the start, and $ to the end."""
    task: Task | None = None
    terms: tuple[Phrases, ...] = ()
    hints: tuple[Phrases, ...] = ()
    values: tuple[str, ...] = ()
    budget: int | None = None
    unless: tuple[str, ...] = ()
    consumes: bool = True
    """Whether the phrase is only the way of asking, and so is not searched for."""
    alone: bool = False
    """Whether it names the task only if the intent has no subject besides."""


def _rule(
    when: str,
    task: Task | None = None,
    *,
    terms: str = "",
    hints: str = "",
    values: str = "",
    unless: str = "",
    consumes: bool = True,
    alone: bool = False,
) -> Rule:
    return Rule(
        _typed(when), task, _terms(terms, 1), _terms(hints, 0.5), _list(values), None, _typed(unless), consumes, alone
    )


def _list(phrases: str) -> tuple[str, ...]:
    return tuple(phrases.split(", ")) if phrases else ()


def _typed(phrases: str) -> tuple[str, ...]:
    """The phrases, and the longer ones without their accents too."""
    listed = _list(phrases)
    accented = (each for each in listed if len(each) >= LEAST_UNACCENTED_CHARS and not each.isascii())
    return (*listed, *filter(str.isascii, map(without_accents, accented)))


def _terms(terms: str, weight: float) -> tuple[Phrases, ...]:
    """Terms are separated by semicolons, and the phrases after a > count for less."""

    def phrases(term: str) -> Phrases:
        same, _, related = term.partition(" > ")
        return (*((each, weight) for each in _list(same)), *((each, weight * 0.6) for each in _list(related)))

    return tuple(map(phrases, terms.split("; "))) if terms else ()


# A request that starts so is a question about the page, whatever else it mentions.
_QUESTION = (
    "^what, ^which, ^why, ^when, ^who, ^how, ^is, ^are, ^does, ^do, ^did, ^can, ^will, ^should, ^was, ^were, "
    "^where is, ^where was, ^where are, ^command, ^option"
)
_NOT_A_FORM = f"{_QUESTION}, ^go to, ^navigate, policy"
_EMAIL = "email, e mail, correo, courriel, 邮箱, メールアドレス"
_SUBMIT = "submit, send, enviar, envoyer, senden, absenden, gửi, 提交, 送信"
_LOG_IN = (
    "login, log in, log on, logon, sign in, signin, sign on, iniciar sesión, inicia sesión, acceder, se connecter, "
    "me connecter, connexion, anmelden, einloggen, đăng nhập, 登录, 登入, ログイン, サインイン"
)
_REGISTER = (
    "register, sign up, signup, create account, create an account, create a new account, make an account, "
    "open an account, registrarse, crear cuenta, crear una cuenta, créer un compte, s inscrire, registrieren, "
    "konto erstellen, đăng ký, tạo tài khoản, 注册, 新規登録, 会員登録"
)
_PASSWORD = "password, contraseña, mot de passe, passwort, mật khẩu, 密码, パスワード"
_NEWSLETTER = "newsletter, mailing list, email list, boletín, infolettre, bản tin, 订阅, メルマガ, ニュースレター"
_SEARCH = "search, buscar, búsqueda, rechercher, recherche, suche, suchen, tìm kiếm, 搜索, 検索"
_CART = (
    "add to cart, add to basket, add to bag, add to trolley, añadir al carrito, añadir a la cesta, ajouter au panier, "
    "in den warenkorb, thêm vào giỏ, 加入购物车, カートに入れる, カートに追加"
)
_PRICE = (
    "price, prices, pricing, priced, cost, costs, precio, precios, cuesta, cuestan, tarifa, tarifas, prix, tarif, "
    "tarifs, coûte, coûtent, preis, preise, kostet, kosten, giá, "
    "bảng giá, 价格, 价钱, 定价, 售价, 费用, 価格, 料金, 値段"
)
_PRICE_HINTS = (
    f"{_PRICE}, fee, tuition > plan, per month, month, mo, per year, year, billed, annually, per user, starting, from, "
    "free, one time"
)

_READING = [
    _rule(
        "summarise, summarize, ^summary, ^give me a summary, tl dr, tldr, resumir, résumer, ^résume, zusammenfassen, "
        "zusammenfassung, ^fasse, tóm tắt, 总结, 摘要, 概括, 要約, まとめて",
        "read",
    ),
    _rule(
        "^read, ^extract, ^translate, content, contents, main content, main text, full text, body text, the text, "
        "article, the post, this post, blog post, the story, this story, the thread, this thread, whole, entire, "
        "everything, page about, ^leer, ^lee, contenido, artículo, ^lire, ^lis, "
        "contenu, lesen, ^lies, inhalt, artikel, "
        "^đọc, nội dung, bài viết, 阅读, 内容, 正文, 文章, 全文, 読む, 読んで, 本文, 記事",
        "read",
        alone=True,
    ),
]

_FORMS = [
    _rule(
        "reset password, reset my password, reset the password, reset a password, password reset, forgot password, "
        "forgot my password, forgotten password, lost password, lost my password, recover password, "
        "recover my password, password recovery, recuperar contraseña, mot de passe oublié, passwort vergessen",
        "form",
        terms="forgot, forgotten, reset, recover, recovery, lost, remind, reminder, retrieve, recuperar, olvidado, "
        "oublié, vergessen, zurücksetzen, quên, 忘记, 找回, 忘れ, 再設定 > new, send; "
        f"{_PASSWORD} > pass, passwd, pwd",
        hints=_EMAIL,
        unless=_NOT_A_FORM,
    ),
    _rule(
        f"{_LOG_IN}, log me in, sign me in, log into, sign into",
        "form",
        terms=f"{_LOG_IN} > my account, account; {_PASSWORD}",
        hints=f"username, user, {_EMAIL}",
        unless=_NOT_A_FORM,
    ),
    _rule(
        f"{_NEWSLETTER}, ^subscribe, updates by email, email updates, for emails, for updates, for email, by email, "
        "email alerts, suscribirse, s abonner, abonnieren",
        "form",
        terms=f"{_NEWSLETTER} > updates, inbox, news, offers, stay; subscribe, "
        "sign up, signup, sign me up, suscribirse, "
        f"abonner, abonne, inscrire, abonnieren > join, {_SUBMIT}; {_EMAIL}",
        unless=_NOT_A_FORM,
    ),
    _rule(
        _REGISTER,
        "form",
        terms=f"{_REGISTER} > join, get started, new account, account",
        hints=f"password; {_EMAIL}",
        unless=_NOT_A_FORM,
    ),
    _rule(
        "^search, ^look up, ^look something up, ^look for, ^look it up, search box, search bar, search field, "
        "search form, site search, ^buscar en, ^rechercher, ^durchsuchen, durchsuchen, ^tìm kiếm, ^搜索, 検索",
        "form",
        terms=f"{_SEARCH} > looking for, find, keyword, query, q",
    ),
    _rule(
        f"{_CART}, to the cart, to my cart, in my cart, in the cart, to the basket, to my basket, in my basket, "
        "in the basket, to the bag, to my bag, in my bag, ^buy, ^purchase, ^order it, ^order this, au panier, "
        "al carrito, giỏ hàng, 购物车, カート",
        "form",
        terms=f"{_CART} > buy now, buy it now, buy, pre order, order now, add to; add > added",
        hints="quantity, qty",
        unless=_NOT_A_FORM,
    ),
    _rule(
        "contact form, enquiry form, inquiry form, send a message, send them a message, send an enquiry, "
        "send an inquiry, formulario de contacto, formulaire de contact, kontaktformular, お問い合わせフォーム",
        "form",
        terms="contact, get in touch, enquiry, inquiry, contacto, kontakt, liên hệ, 联系, 問い合わせ > request, quote; "
        "message, mensaje, nachricht, 留言 > comments, subject, how can we help",
        hints=f"name, nombre, nom; phone, company; {_EMAIL}; {_SUBMIT}",
        unless=_NOT_A_FORM,
    ),
    _rule(
        "^reply, ^respond, ^answer, ^comment, leave a comment, post a comment, write a comment, add a comment, "
        "leave a reply, post a reply",
        "form",
        terms="reply, comment, answer, respond > message, editor; post, add comment > submit, write, leave",
        unless=_NOT_A_FORM,
    ),
    _rule("^filter, ^only show, ^show only, ^narrow, ^refine", "form", terms="filter, refine > apply, min, max"),
    _rule("^sort, ^order by", "form", terms="sort, order by, orderby, sortby"),
    _rule(
        "fill, fill in, fill out, form, forms, ^complete, rellenar, completar, "
        "formulario, remplir, formulaire, ausfüllen, "
        "formular, điền, biểu mẫu, 填写, 表单, 表格, フォーム, 入力, 記入",
        "form",
        unless=_QUESTION,
    ),
    _rule(
        "^checkout, ^check out, ^pay, ^enter, ^type, ^select, ^choose, ^pick, ^upload, ^tick, ^submit, ^accept, "
        "^reject, ^decline, ^dismiss, ^write a, ^leave a, ^rate, ^run a, ^run an, "
        "^calculate, ^analyze, ^analyse, ^scan, ^test my, 结账",
        "form",
        unless="^type of, ^rate of, ^rate limit",
        consumes=False,
    ),
]

_PRICES = [
    _rule(
        f"{_PRICE}, how much is, how much are, how much for, how much$, charge$, charges$, charge for, charge per, "
        "charge on, how expensive, cuánto cuesta, cuánto vale, combien coûte, "
        "wie viel kostet, was kostet, bao nhiêu tiền, giá bao nhiêu, 多少钱, いくら",
        "pricing",
        hints=_PRICE_HINTS,
        unless="^go to, ^navigate, ^open, ^visit, pricing page, đánh giá, ^why, ^who, ^when, how long, "
        "to charge, single charge, full charge, in charge, per charge",
    ),
    _rule(
        "fee, fees, tuition, cheapest, most expensive, they charge, you charge, it charge, plans, học phí, gebühren",
        "pricing",
        hints=_PRICE_HINTS,
        unless="^go to, ^navigate, ^open, ^visit, ^why, ^who, ^when",
        consumes=False,
    ),
    _rule("fee, fees, commission, discount, save, rate, rates, interest", values="percent, price", consumes=False),
]

_NAVIGATION = [
    _rule(
        "^go to, ^go back to, ^navigate, ^navigate to, navigation, ^open, ^visit, ^take me to, ^click, ^click on, "
        "^browse, ^jump to, ^follow, ^link to, the link, links, ^menu, the menu, ^ir a, ^navegar, ^abrir, ^aller, "
        "^naviguer, ^ouvrir, ^gehe zu, ^geh zu, navigieren, ^öffne, öffnen, ^đi đến, ^đi tới, ^mở, điều hướng, 导航, "
        "前往, 转到, 跳转, 打开, に移動, へ移動, を開く, ナビゲーション",
        "navigate",
        unless="^what, ^why, ^how, ^when, ^which, ^who, ^open source, ^open hours",
    ),
    _rule(
        "^switch, ^change, ^download, ^install, ^get, ^see, ^view, ^show, ^read, ^watch, ^listen, ^contact, ^talk, "
        "^book, ^schedule, ^request, ^report, ^track, ^check, ^start, ^try, ^create, ^apply, ^join, ^become, ^donate, "
        "^cancel, ^reset, ^manage, ^compare, ^shop, ^sell, ^share, ^print, "
        "^edit, ^delete, ^next, ^previous, ^work for, "
        "^log out, ^sign out, ^where can i, ^where do i, ^where is my, ^where s my, "
        "^where are my, near me, next page, previous page",
        "navigate",
        unless="^show me, ^get the price, ^start date, ^start time, ^check in time, ^check if, ^check whether",
        consumes=False,
    ),
]

_QUESTIONS = [
    _rule(
        "^find, ^locate, ^tell me, ^show me, ^buscar, ^busca, ^encontrar, ^encuentra, ^trouver, ^trouve, ^chercher, "
        "^finde, finden, ^suche, ^tìm, 查找, 查询, 寻找, 找到, ^找, を探す, を探して, を見つけ"
    ),
    _rule("how much, cuánto, combien, wie viel", values="quantity"),
    _rule(
        "how many, number of, cuántos, cuántas, wie viele, bao nhiêu, 多少, 几个, いくつ",
        values="quantity",
        hints="total, more than, over, up to",
        unless="phone number",
    ),
    _rule(
        "how long, how soon, how quickly, cuánto tiempo, cuánto tarda, "
        "combien de temps, wie lange, bao lâu, 多久, 多长时间",
        values="duration",
        hints="within, up to, takes, duration, length, lasts",
    ),
    _rule("how often, how frequently", values="duration", hints="every, daily, weekly, monthly, annually, times"),
    _rule("how old", values="quantity", terms="age, years old > born, founded"),
    _rule("how fast", values="quantity", terms="fast, speed > time, rate, performance"),
    _rule("how heavy", values="weight", terms="weight, weigh, heavy > lightweight"),
    _rule("how tall, how high", values="length", terms="height, tall, high > dimensions"),
    _rule("how wide", values="length", terms="width, wide > dimensions"),
    _rule("how deep", values="length", terms="depth, deep > dimensions"),
    _rule("how thick, how thin", values="length", terms="thickness, thick, thin > dimensions"),
    _rule("how far", values="length", terms="distance, far, away > range, miles, km"),
    _rule(
        "how big, how large, how small", values="quantity", terms="size, dimensions > measures, large, small, capacity"
    ),
    _rule("what time, a qué hora, quelle heure, wie spät, mấy giờ, 几点, 何時", values="time"),
    _rule(
        "^when, what date, what day, which day, what year, which year, "
        "cuándo, ^quand, ^wann, khi nào, 什么时候, 何时, いつ",
        values="date, time",
    ),
    _rule("what percentage, what percent, what share, what proportion", values="percent"),
    _rule(
        "^why, por qué, pourquoi, warum, tại sao, 为什么, なぜ", hints="because, due to, reason, since, so that, cause"
    ),
    _rule("^where, dónde, ^où, ^wo, ở đâu, 在哪, どこ", hints="located, based in, location, held, address"),
    _rule("^who", hints="by"),
    _rule(
        "mean, means, meaning of, definition of, ^define", hints="means, refers to, is a, defined, is the, stands for"
    ),
]

# These say what shape the answer has, and consume nothing.
_SHAPES = [
    _rule(
        "next page, following page, page after this, page after that, next results, ^next$, ^go to next$, "
        "^go next$, more results, older posts, next page of, página siguiente, siguiente página, page suivante, "
        "nächste seite, nächsten seite, trang sau, trang tiếp, trang kế, 下一页, 下一頁, 次のページ",
        "navigate",
        values="next_page",
        unless="^what, ^why, ^when, ^who",
        consumes=False,
    ),
    _rule(
        "^what are, ^who are, ^which are, ^where are, ^what were, ^who were, ^list, list of, all the, all of the, "
        "^name the, ^name all, what kinds, what types, what sorts, which ones, cuáles, quels, quelles, welche, "
        "những, 哪些, 一覧",
        values="list",
        consumes=False,
    ),
    _rule("who, whom, whose, quién, quiénes, ^qui, ^wer, 谁, 誰", values="person", consumes=False),
    _rule(
        "most, least, first, last, next, previous, before, after, above, below, top, bottom, highest, lowest, largest, "
        "smallest, biggest, longest, shortest, tallest, oldest, youngest, newest, latest, earliest, fastest, slowest, "
        "best, worst, greatest, fewest, cheapest, heaviest, lightest, more, less, fewer, higher, lower, larger, "
        "smaller, same, only, other than, besides",
        values="comparison",
        consumes=False,
    ),
]

RULES = (*_SHAPES, *_READING, *_FORMS, *_PRICES, *_NAVIGATION, *_QUESTIONS)
