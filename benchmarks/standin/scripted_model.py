"""The stand-in's model: it fills schemas by field name and writes by rewording prompt sentences.

It understands nothing. It gives every product the same plan and the same length of text, so
what differs between two runs is the product's own round trips, prompts and retrieval.
"""

from __future__ import annotations

import json
import re
import uuid
from typing import Any

from benchmarks.standin.labelled_analyst import next_queries

DEFAULT_WORDS = 300
SUMMARY_WORDS = 100
REPORT_WORDS = 1200
ASKED_LENGTH = re.compile(  # from 40 up: "under 25 words" is a rule for sentences
    r"(?:about|around|roughly|approximately|at least|at most|under|up to|\d to|\d[-–])"
    r" ?([4-9]\d|\d[\d,]{2,}) words",
    re.I,
)
SOURCE_MARK = re.compile(r"(?m)^\W{0,3}(\[\d+\])|\bid=\"?(\d+)")
CLAIM_MARK = re.compile(r"(?im)^\W{0,3}claim\D{0,5}(\d+)")
TRUE_FIELDS = re.compile(r"(?<!un)(?<!in)(?<!not_)(?:sufficient|enough|support|cover|complete)")
EMPTY_FIELDS = re.compile(
    r"gap|follow|missing|contradict|conflict|unsupported|clarif|domain|url|(?:new|next)_quer"
)
COUNTING_FIELDS = re.compile(r"(?:^|_)(?:n|id|index|number|claim)$")
PREFERRED = ["general", "supported", "new", "slow"]


def split_brief(question: str) -> list[str]:
    """The parts of a brief written as '(1) ... (2) ...', or else the question itself."""
    return [part.strip()[:400] for part in re.split(r"\(\d\d?\) ", question)[1:]] or [
        question[:400]
    ]


def reply_to(body: dict[str, Any], prompt: str, case: dict[str, Any]) -> dict[str, Any]:
    question = case.get("question") or str(body["messages"][-1].get("content"))[:400]
    parts = split_brief(question)
    filler = SchemaFiller(prompt, parts, case.get("prefer", []) + PREFERRED)
    filler.leads = next_queries(case.get("steps") or [], prompt)
    schema = (body.get("response_format") or {}).get("json_schema", {}).get("schema")
    tools = {tool["function"]["name"]: tool["function"] for tool in body.get("tools") or []}

    if schema:
        return say(json.dumps(filler.fill(schema, schema, "", question)))
    if len(tools) == 1:
        ((name, tool),) = tools.items()
        return call([(name, filler.fill(tool["parameters"], tool["parameters"], "", question))])
    if tools:
        return shortest_agent_loop(body["messages"], tools, parts)
    if "agent_role_prompt" in prompt:  # GPT Researcher picks a persona
        return say(json.dumps({"server": "Researcher", "agent_role_prompt": "You research."}))
    if '"query 1"' in prompt:  # GPT Researcher plans
        return say(json.dumps(parts))
    if "text" in case:
        return say(case["text"])
    if "well-structured answer to the overall research brief" in prompt:  # Open Deep Research
        return say(copy_sentences(prompt, question, REPORT_WORDS))
    asked = ASKED_LENGTH.findall(prompt)
    words = int(asked[-1].replace(",", "")) if asked else DEFAULT_WORDS
    return say(copy_sentences(prompt, question, min(words, 5 * REPORT_WORDS)))


def shortest_agent_loop(
    messages: list[Any], tools: dict[str, Any], parts: list[str]
) -> dict[str, Any]:
    """Open Deep Research's cheapest run: delegate once, search once, stop."""
    if any(message["role"] == "tool" for message in messages):
        return call([("ResearchComplete", {})]) if "ResearchComplete" in tools else say("Done.")
    if "ConductResearch" in tools:
        return call([("ConductResearch", {"research_topic": part}) for part in parts])
    if "tavily_search" in tools:
        return call([("tavily_search", {"queries": [messages[-1]["content"]]})])
    return say("Done.")


def say(text: str) -> dict[str, Any]:
    return {"role": "assistant", "content": text}


def call(calls: list[tuple[str, Any]]) -> dict[str, Any]:
    tool_calls = [
        {
            "index": index,
            "id": f"call_{uuid.uuid4().hex[:12]}",
            "type": "function",
            "function": {"name": name, "arguments": json.dumps(arguments)},
        }
        for index, (name, arguments) in enumerate(calls)
    ]
    return {"role": "assistant", "content": None, "tool_calls": tool_calls}


def reword(sentence: str) -> str:
    """Change one plain word in four, as a real writer would, so that checking is not skipped."""
    words = sentence.split()
    plain = [at for at, word in enumerate(words) if word.isalpha() and word.islower()]
    for at in plain[3::4]:
        words[at] = words[at][::-1]
    return " ".join(words)


def copy_sentences(prompt: str, question: str, words: int) -> str:
    """Prompt sentences nearest the question, each followed by the source mark that precedes it."""
    wanted = set(re.findall(r"\w{4,}", question.lower()))
    marked: dict[str, str] = {}
    mark = ""
    for line in prompt.splitlines():
        if found := SOURCE_MARK.search(line):
            mark = " " + (found[1] or f"[{found[2]}]")
        for sentence in re.findall(r"[A-Z][^.!?\[\]<>]{50,400}(?=\.(?:\s|$))", line):
            marked.setdefault(sentence, mark)
    ranked = sorted(marked, key=lambda s: (not marked[s], -sum(w in s.lower() for w in wanted)))
    ranked = [s for s in ranked if marked[s]] or ranked or ["There is nothing to copy"]
    out: list[str] = []
    length = 0
    while length < words:
        sentence = ranked[len(out) % len(ranked)]
        stop = ".\n\n" if len(out) % 4 == 3 else ". "
        out.append(reword(sentence) + marked.get(sentence, "") + stop)
        length += len(sentence.split())
    return "".join(out).strip()


class SchemaFiller:
    def __init__(self, prompt: str, parts: list[str], preferred: list[str]) -> None:
        self.prompt, self.parts, self.preferred = prompt, parts, preferred
        self.leads: list[str] = []

    def fill(self, schema: Any, root: Any, name: str, topic: str, place: int = 1) -> Any:
        if "$ref" in schema:
            defined = root["$defs"][schema["$ref"].rsplit("/", 1)[1]]
            return self.fill(defined, root, name, topic, place)
        if "anyOf" in schema:
            optional = {"type": "null"} in schema["anyOf"]
            return None if optional else self.fill(schema["anyOf"][0], root, name, topic, place)
        if "const" in schema:
            return schema["const"]
        if "enum" in schema:
            return next((v for v in self.preferred if v in schema["enum"]), schema["enum"][0])
        match schema.get("type"):
            case "object":
                fields = schema.get("properties", {}).items()
                return {key: self.fill(field, root, key, topic, place) for key, field in fields}
            case "array" if "next_quer" in name:
                return self.leads
            case "array" if EMPTY_FIELDS.search(name):
                return []
            case "array":
                topics = [topic] if topic in self.parts else self.parts
                count = max(len(topics), schema.get("minItems", 0))
                if re.search("verdict|check|claim|result", name):
                    count = len(set(CLAIM_MARK.findall(self.prompt))) or count
                return [
                    self.fill(schema["items"], root, name, topics[n % len(topics)], n + 1)
                    for n in range(min(count, schema.get("maxItems", count)))
                ]
            case "boolean":
                return bool(TRUE_FIELDS.search(name))
            case "integer" if COUNTING_FIELDS.search(name):
                return place
            case "integer" | "number":
                high = re.search("score|coverage", name)
                return schema.get("maximum", 9) if high else schema.get("minimum", 0)
        if re.search("summary|excerpt", name):
            return copy_sentences(self.prompt, topic, SUMMARY_WORDS)
        if "language" in name:
            return "English"
        if re.search("title|heading", name):
            return " ".join(topic.split()[:6])
        if EMPTY_FIELDS.search(name) or name == "verification":
            return ""
        return topic
