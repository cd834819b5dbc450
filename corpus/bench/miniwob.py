"""Can scripts that read only semdom's replies solve the MiniWoB++ tasks that text can solve?

Needs the task pages: pip install --no-deps miniwob
"""

import argparse
import operator
import re
import sys
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

import miniwob_widgets
from loopback import browser_page, serving

from semdom import SemdomError, tokens
from semdom.live import Session

FLOOR = 0.95
START = "seed => { Math.seedrandom(seed); core.EPISODE_MAX_TIME = 1e9; core.startEpisodeReal(); }"
NODE = re.compile(
    r'\[(?P<role>\w+)(?:\(\d\))?: "(?P<name>(?:[^"\\]|\\.)*)"(?:, id=(?P<id>\d+))?'
    r"|\[(?P<link>[^\[\]]*)\]\(#(?P<to>\d+)\)"
)


class Node(NamedTuple):
    role: str
    name: str
    id: int | None


class Agent:
    """All that a solver has: the instruction, and the replies to its calls."""

    def __init__(self, session, instruction):
        self._session, self.instruction = session, instruction
        self.replies = [session.view()]

    def act(self, action, node, value=None):
        self.replies.append(self._session.act(action, node.id, value))

    def look(self):
        self.replies.append(self._session.view())

    def nodes(self, reply=0):
        found = []
        for match in NODE.finditer(self.replies[reply]):
            if match["to"]:
                found.append(Node("Link", match["link"], int(match["to"])))
            else:
                found.append(Node(match["role"], match["name"], match["id"] and int(match["id"])))
                found += (
                    Node("Link", name, int(id)) for name, id in re.findall(r"\[([^\[\]]*)\]\(#(\d+)\)", match["name"])
                )
        return found

    def all(self, *roles, reply=0):
        return [node for node in self.nodes(reply) if node.role in roles]

    def named(self, name, reply=0):
        return next((node for node in self.nodes(reply) if node.id and node.name == name), None)

    def click(self, *names):
        for name in names:
            self.act("click", next(filter(None, [self.named(name)])))

    def fill(self, *values):
        for field, value in zip(self.all("Textbox", "Spinbutton", "SpinButton"), values, strict=True):
            self.act("type", field, value)
        self.submit()

    def submit(self):
        self.act("click", self.all("Button")[-1])

    def wanted(self, pattern='"(.*?)"'):
        return re.search(pattern, self.instruction)[1]


def tick(agent):
    names = agent.wanted("Select (.*) and click")
    agent.click(*([] if names == "nothing" else names.split(", ")))
    agent.submit()


def choose(agent):
    [field] = agent.all("Combobox", "Listbox")
    names = agent.wanted("Select (.*) from the")
    agent.act("select", field, names.replace(", ", "\n") if field.role == "Listbox" else names)
    agent.submit()


def close_dialog(agent):
    agent.click("Close" if agent.wanted() == "x" else agent.wanted())


def search_panels(agent):
    """The link is in one of the panels, and each reply shows the one that has just opened."""
    for tab in [None, *(node for node in agent.nodes() if re.match(r"(Tab|Section) #\d", node.name))]:
        if tab:
            agent.act("click", tab)
        if link := agent.named(agent.wanted(), reply=-1):
            return agent.act("click", link)
    raise LookupError("no panel has the link")


def expand_and_submit(agent):
    agent.act("click", agent.all("Tab")[0])
    agent.click("Submit")


def enter_date(agent):
    month, day, year = agent.wanted(r"(\d+/\d+/\d+)").split("/")
    agent.fill(f"{year}-{month}-{day}")


def search_movies(agent):
    genre, director, year = re.search(r"for (.*) movies directed by (.*) from year (\d+)", agent.instruction).groups()
    for label, value in [("Genre", genre), ("Director", director), ("Year", year)]:
        field = re.search(rf"{label}.*?id=(\d+)", agent.replies[0].partition(f"{year}.")[2], re.DOTALL)
        agent.act("type", Node("Textbox", label, int(field[1])), value)
    agent.submit()


def read_table(agent):
    key = re.escape(agent.wanted("value of (.*) into"))
    agent.fill(re.search(rf"^\| {key} \| (.*) \|$", agent.replies[0], re.MULTILINE)[1])


def calculate(agent):
    left, sign, right = re.search(r"(\d+) ([-+x]) (\d+) =", agent.replies[0]).groups()
    agent.fill(str({"+": operator.add, "-": operator.sub, "x": operator.mul}[sign](int(left), int(right))))


def spin(agent):
    """The field takes no typing, but its arrow keys work."""
    number = int(agent.wanted(r"(-?\d+)"))
    arrows = [node for node in agent.nodes() if node.role in ("Button", "Link")][:2]
    for _ in range(abs(number)):
        agent.act("click", arrows[number < 0])
    agent.submit()


SOLVERS = {
    "click-test": Agent.submit,
    "click-test-2": lambda agent: agent.click("ONE"),
    "click-button": lambda agent: agent.click(agent.wanted()),
    "click-button-sequence": lambda agent: agent.click("ONE", "TWO"),
    "click-link": lambda agent: agent.click(agent.wanted()),
    "click-checkboxes": tick,
    "click-checkboxes-large": tick,
    "click-checkboxes-transfer": tick,
    "click-option": tick,
    "click-dialog": close_dialog,
    "click-dialog-2": close_dialog,
    "click-tab": lambda agent: agent.click(agent.wanted(r"(Tab #\d)")),
    "click-tab-2": search_panels,
    "click-collapsible": expand_and_submit,
    "click-collapsible-2": search_panels,
    "click-scroll-list": choose,
    "enter-text": lambda agent: agent.fill(agent.wanted()),
    "enter-text-2": lambda agent: agent.fill(
        (str.upper if "upper" in agent.instruction else str.lower)(agent.wanted())
    ),
    "enter-text-dynamic": lambda agent: agent.fill(agent.wanted()),
    "enter-password": lambda agent: agent.fill(agent.wanted(), agent.wanted()),
    "enter-date": enter_date,
    "choose-list": choose,
    "focus-text": lambda agent: agent.act("click", agent.all("Textbox")[0]),
    "focus-text-2": lambda agent: agent.act("click", agent.all("Textbox")[int(agent.wanted(r"(\d)")) - 1]),
    "login-user": lambda agent: agent.fill(*re.findall('"(.*?)"', agent.instruction)),
    "multi-orderings": search_movies,
    "read-table": read_table,
    "simple-arithmetic": calculate,
    "use-spinner": spin,
    **miniwob_widgets.SOLVERS,
}


def play(page, url, solve, seed):
    """Whether the episode was won, and the agent. Only this harness touches the page itself."""
    page.goto(url)
    page.evaluate(START, str(seed))
    with Session(page, exclude="#reward-display") as session:
        agent = Agent(session, page.evaluate("core.getUtterance()"))
        try:
            solve(agent)
        except (AttributeError, SemdomError, LookupError, StopIteration, TypeError, ValueError) as error:
            agent.replies.append(f"{type(error).__name__}: {error}\n")
    return page.evaluate("WOB_DONE_GLOBAL && WOB_RAW_REWARD_GLOBAL == 1"), agent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", metavar="TASK", help="all by default")
    parser.add_argument("--pages", type=Path, help="MiniWoB's html folder, if the package is not installed")
    parser.add_argument("--seeds", type=int, default=5)
    args = parser.parse_args()
    pages = args.pages or distribution("miniwob").locate_file("miniwob/html")
    wins, spent = [], 0
    with serving(pages) as site, browser_page() as page:
        for task in args.tasks or SOLVERS:
            for seed in range(args.seeds):
                won, agent = play(page, f"{site}/miniwob/{task}.html", SOLVERS[task], seed)
                wins.append(won)
                spent += sum(map(tokens.count, agent.replies))
                if not won:
                    print(f"lost {task}, seed {seed}: {agent.instruction}", *agent.replies, sep="\n", flush=True)
    print(f"{sum(wins)} of {len(wins)} episodes won, with {spent / len(wins):.0f} tokens of replies each")
    return sum(wins) < FLOOR * len(wins)


if __name__ == "__main__":
    sys.exit(main())
