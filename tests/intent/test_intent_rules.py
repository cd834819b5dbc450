import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import semdom
from semdom import Policy
from views import shown

TASKS = {
    "read": "read content; summarise; Summarize this page; leer el artículo; lire le contenu; Inhalt lesen; "
    "tóm tắt; 总结这个页面; 本文を読む",
    "pricing": "find pricing; how much is the Pro plan?; what does the clinic charge; ¿cuánto cuesta?; "
    "quel est le prix; Was kostet das?; giá bao nhiêu; 这个多少钱; 料金はいくらですか",
    "form": "fill form; login; sign in to my account; add it to the cart; iniciar sesión; se connecter; anmelden; "
    "đăng nhập; 登录; ログインする",
    "navigate": "navigate; go to the pricing page; read the forum rules; ir a contacto; aller à l'accueil; "
    "gehe zu Kontakt; đi đến trang chủ; 打开设置; 設定に移動",
    "find": "zebra; how much does it weigh; how do I log in?; how long does it take to charge; đánh giá sản phẩm; "
    "what is the sugar content; to be or not to be; ???",
}


@pytest.mark.parametrize(("task", "intent"), [(task, each) for task, all in TASKS.items() for each in all.split("; ")])
def test_a_phrasing_names_its_task(task, intent):
    assert Policy.from_intent(intent).task == task


def test_terms_come_with_synonyms_and_the_kind_of_value_asked_for():
    policy = Policy.from_intent("how long do refunds take?")
    assert policy.values == ["duration"]
    assert policy.terms[0]["refunds"] == 1 > policy.terms[0]["money back"]


def test_only_reading_has_no_default_budget():
    assert [Policy.from_intent(intent).budget for intent in ("read content", "find pricing")] == [0, 500]


@given(st.text(max_size=40))
def test_any_text_is_an_intent(intent):
    assert "Tides" in shown(semdom.convert("<h1>Tides</h1>", intent=intent))


def test_a_prompt_of_any_length_is_an_intent():
    intent = " ".join(f"word{number}" for number in range(100_000))
    assert "word3" in shown(semdom.convert("<p>word3</p>", intent=intent, max_tokens=300))


PAGE = "<h2>Parts</h2><p>Teilenummer 4471</p><h2>Yard</h2><p>Our yard is by the river.</p><h2>Shelf</h2><p>Sold out</p>"


def test_a_policy_is_an_intent():
    view = semdom.convert(PAGE, intent=Policy(terms=[["sku", "teilenummer"]], name="part"))
    assert "**Task:** part\n" in view
    assert shown(view) == '[Heading(2): "Parts", id=1]\n[Text: "Teilenummer 4471"]'


def test_a_policy_is_a_value():
    policy = Policy("pricing", terms=["a", {"b": 0.5}], hints=["c"], values=["percent"], budget=90, name="n")
    assert {policy} == {pickle.loads(pickle.dumps(policy)), eval(repr(policy))}


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"task": "shop"}, "unknown task 'shop'"),
        ({"terms": "sku"}, "terms must be a list"),
        ({"terms": [3]}, "must be a list, not int"),
        ({"terms": [{"a": float("nan")}]}, "weight of 'a'"),
        ({"terms": ["\ud800"]}, "not valid Unicode"),
        ({"terms": ["a"] * 65}, "at most 64 terms"),
        ({"values": ["smell"]}, "unknown kind of value"),
        ({"budget": -1}, "budget must be"),
    ],
)
def test_a_bad_policy_names_its_fault(keywords, message):
    with pytest.raises(semdom.OptionError, match=message):
        Policy(**keywords)


RULES = """version = 1
synonyms = [["widget code", "Teilenummer"]]

[[rule]]
when = ["Check the shelf"]
task = "find"
terms = [["in stock", "sold out"]]
budget = 120
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_rules_from_a_file_come_first(tmp_path, encoding):
    rules = tmp_path / "rules.toml"
    rules.write_text(RULES, encoding=encoding, newline="\r\n")
    expected = Policy(terms=[["in stock", "sold out"]], budget=120, name="check the shelf")
    assert Policy.from_intent("check the shelf", rules=rules) == expected
    assert "4471" in shown(semdom.convert(PAGE, intent="find the widget codes", rules=rules))


def test_an_edited_rules_file_is_read_again(tmp_path):
    rules = tmp_path / "rules.toml"
    for budget in (120, 130):
        rules.write_text(RULES.replace("120", str(budget)))
        assert Policy.from_intent("check the shelf", rules=rules).budget == budget


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot read the rules"),
        (b"[[rule]\n", "line 1"),
        (b"\xe9", "not UTF-8"),
        (b"version = 2", "version 2"),
        (b"rules = []", "unknown key 'rules'"),
        (b"[rule]\nwhen = ['a']", r"\[\[rule\]\] table"),
        (b"[[rule]]\ntask = 'find'", "`when` must be a list"),
        (b"[[rule]]\nwhen = ['a']\ntask = 'shop'", "unknown task"),
        (b"synonyms = ['a', 'b']", "group of synonyms"),
        pytest.param(b"a = " + b"[" * 5000, "bad rules", id="deep"),
    ],
)
def test_a_bad_rules_file_names_its_fault(tmp_path, content, message):
    rules = tmp_path / "rules.toml"
    if content is not None:
        rules.write_bytes(content)
    with pytest.raises(semdom.OptionError, match=message):
        semdom.convert(PAGE, intent="a", rules=rules)


def test_an_intent_imports_nothing_slow():
    slow = "{'dataclasses', 'tiktoken', 'tomllib', 'tomli'}"
    code = f"import semdom, sys; semdom.convert('<p>$5', intent='tea price'); print({slow} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
