"""Showing a plan at the terminal, and taking what the person says to it."""

from wellread.assistant import Assistant
from wellread.errors import UsageError
from wellread.graph.deep.replies import as_review, cancels
from wellread.interfaces.cli.keyboard import forget_keys, read_line
from wellread.interfaces.cli.output import print_markdown, tell
from wellread.plan import Plan, Review
from wellread.report.markdown import Markdown
from wellread.turn import Turn


async def review_plan(assistant: Assistant, turn: Turn, plan: Plan) -> None:
    settings = assistant.settings
    forget_keys()
    print_markdown(_laid_out(plan))
    counts = settings.plan_review == "countdown" and not turn.reviews
    seconds = settings.plan_seconds if counts else None
    say = "answers or a change" if plan.questions else "a change"
    tell(f"Press Enter to start, or type {say} in your own words. Ctrl-C cancels.")
    # The same plan is in the chat, where it may be started meanwhile.
    while await _waits(assistant, turn, plan):
        try:
            words = read_line(seconds).strip()
        except EOFError:
            words = "cancel"
        if cancels(words):
            return await assistant.cancel(turn.user, turn.id)
        # Unlike in the chat, nothing that is typed here is a new question.
        review = as_review(words, plan) if words else Review(version=plan.version, start=True)
        try:
            await assistant.review(
                turn.user, turn.id, review or Review(version=plan.version, words=words)
            )
        except UsageError as error:
            tell(str(error))
        seconds = None
    return None


async def _waits(assistant: Assistant, turn: Turn, plan: Plan) -> bool:
    now = await assistant.turns.get(turn.user, turn.id)
    return now.status == "planned" and now.plan == plan


def _laid_out(plan: Plan) -> str:
    view = Markdown()
    parts = [
        f"{n}. **{view.text(part.title)}**" + (part.question and f"\\\n{view.line(part.question)}")
        for n, part in enumerate(plan.parts, 1)
    ]
    questions = [
        f"- {view.line(asked.text)}\\\nAssumed unless you answer: {view.text(asked.assumption)}"
        for asked in plan.questions
    ]
    blocks = [
        f"**Plan: {view.text(plan.title)}** ({plan.depth} depth)",
        plan.notice and f"> {view.line(plan.notice)}",
        "\n".join(parts),
        "\n".join(questions),
        view.line(plan.cost),
    ]
    return "\n\n".join(filter(None, blocks))
