// A plan that waits for its review. The server owns the countdown, and sends each new version.
import { useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import { Play, Plus, X } from "lucide-react";

const post = (action, body) => window.wellreadSend("POST", `/plan/${action}`, body);

const partsOf = (plan) => plan.parts.map(({ id, title, question }) => ({ id, title, question }));
const replaced = (list, at, item) => list.map((old, n) => (n === at ? item : old));

// What has been typed outlasts a reload.
function useDraft(turn, plan) {
  const key = `${turn} plan ${plan.version}`;
  const blank = { parts: partsOf(plan), answers: plan.questions.map(() => ""), words: "" };
  const [draft, setDraft] = useState(() => JSON.parse(sessionStorage.getItem(key)) ?? blank);
  const change = (changes) => {
    sessionStorage.setItem(key, JSON.stringify({ ...draft, ...changes }));
    setDraft({ ...draft, ...changes });
  };
  return [draft, change];
}

// The whole seconds that are left, or null. It goes by elapsed time, never by the date.
function useCountdown(seconds) {
  const [left, setLeft] = useState(seconds);
  useEffect(() => {
    setLeft(seconds);
    if (seconds === null) return;
    const end = performance.now() + seconds * 1000;
    const timer = setInterval(() => setLeft(Math.ceil((end - performance.now()) / 1000)), 250);
    return () => clearInterval(timer);
  }, [seconds]);
  return left === null ? null : Math.max(0, Math.ceil(left));
}

// One line of text, which wraps. The copy in data-text gives it its height.
function Field({ label, value, onChange, ...rest }) {
  const onKeyDown = (event) => {
    if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  };
  return (
    <div className="field" data-text={value}>
      <textarea
        rows={1}
        dir="auto"
        aria-label={label}
        onChange={(event) => onChange(event.target.value)}
        {...{ value, onKeyDown, ...rest }}
      />
    </div>
  );
}

function Parts({ parts, most, chars, onChange }) {
  const list = useRef(null);
  const focusNext = useRef(null);
  useEffect(() => {
    list.current.children[focusNext.current]?.querySelector("textarea").focus();
    focusNext.current = null;
  }, [parts.length]);
  const resize = (resized, focus) => {
    focusNext.current = Math.min(focus, resized.length - 1);
    onChange(resized);
  };
  const add = () => resize([...parts, { id: null, title: "", question: "" }], most);
  const full = parts.length >= most;
  return (
    <div>
      <ol ref={list} aria-label="Parts">
        {parts.map((part, n) => (
          <li key={n}>
            <div>
              <Field
                label={`Title of part ${n + 1}`}
                placeholder="Title"
                maxLength={chars.title}
                value={part.title}
                onChange={(title) => onChange(replaced(parts, n, { ...part, title }))}
              />
              <Field
                label={`Question of part ${n + 1}`}
                placeholder="What should it find out?"
                maxLength={chars.text}
                value={part.question}
                onChange={(question) => onChange(replaced(parts, n, { ...part, question }))}
              />
            </div>
            <Button
              type="button"
              variant="ghost"
              size="icon"
              title="Remove this part"
              aria-label={`Remove part ${n + 1}`}
              onClick={() => resize(parts.filter((other) => other !== part), n)}
            >
              <X aria-hidden />
            </Button>
          </li>
        ))}
      </ol>
      <p className="add aside">
        <Button type="button" variant="ghost" size="sm" disabled={full} onClick={add}>
          <Plus aria-hidden /> Add a part
        </Button>
        {full ? "This depth has room for no more parts." : "Click a part to reword it."}
      </p>
    </div>
  );
}

function Ask({ text, aside, onChange, ...rest }) {
  return (
    <label>
      <span dir="auto">{text}</span>
      {aside && <span className="aside" dir="auto">{aside}</span>}
      <Input dir="auto" autoComplete="off" onChange={(event) => onChange(event.target.value)} {...rest} />
    </label>
  );
}

function Version({ turn, plan, revising, seconds, chars, onSend }) {
  const [draft, change] = useDraft(turn, plan);
  const [sending, setSending] = useState(false);
  const [error, setError] = useState("");
  const [held, setHeld] = useState(false);
  const left = useCountdown(held ? null : seconds);
  const counting = seconds !== null && !held;

  const hold = () => {
    if (!counting) return;
    setHeld(true);
    post("hold", { turn }).catch(() => setHeld(false));
  };

  const edited = JSON.stringify(draft.parts) !== JSON.stringify(partsOf(plan));
  const changed = edited || [...draft.answers, draft.words].some((text) => text.trim());
  const busy = sending || revising;
  const send = async (action, body) => {
    if (!document.activeElement.closest("#chat-input")) onSend();
    setSending(true);
    setError("");
    // On success it stays busy, until the server takes this version away.
    await post(action, { turn, ...body }).catch(({ message }) => {
      setError(message);
      setSending(false);
    });
  };
  const review = (start) => {
    const parts = edited ? draft.parts : null;
    send("review", { review: { ...draft, parts, start, version: plan.version } });
  };
  const update = (event) => {
    event.preventDefault();
    if (changed && !busy) review(false);
  };
  // A reply in the message box goes to the server's plan, which must first have the card's changes.
  useEffect(() => {
    const typed = ({ target }) => {
      if (!target.closest("#chat-input")) return;
      hold();
      if (changed && !busy && !error) review(false);
    };
    document.addEventListener("input", typed);
    return () => document.removeEventListener("input", typed);
  });

  let status = changed ? "Start applies your changes. Update shows them first." : "It starts when you say so.";
  if (revising) status = "Changing the plan…";
  else if (left !== null) status = left ? `Starts in ${left} s. Touch the plan to stop the countdown.` : "Starting…";

  return (
    <form onSubmit={update} onPointerDown={hold} onKeyDown={hold} onFocus={hold} inert={busy ? "" : undefined}>
      <header>
        <p className="aside">Research plan, {plan.depth} depth</p>
        <h2 dir="auto">{plan.title}</h2>
        <p className="aside">{plan.cost}</p>
      </header>
      {plan.notice && <p role="status" className="notice">{plan.notice}</p>}
      {plan.questions.map(({ text, assumption }, n) => (
        <Ask
          key={n}
          text={text}
          aside={`Assumed unless you answer: ${assumption}`}
          maxLength={chars.text}
          value={draft.answers[n]}
          onChange={(answer) => change({ answers: replaced(draft.answers, n, answer) })}
        />
      ))}
      <Parts parts={draft.parts} most={plan.most_parts} chars={chars} onChange={(parts) => change({ parts })} />
      {plan.wishes.length > 0 && (
        <div>
          <p className="aside">You said</p>
          {plan.wishes.map((wish, n) => <p key={n} className="wish" dir="auto">{wish}</p>)}
        </div>
      )}
      <Ask
        text="Anything to change?"
        placeholder="Say it in your own words"
        maxLength={chars.text}
        value={draft.words}
        onChange={(words) => change({ words })}
      />
      <footer>
        {error && <p role="alert" className="notice">{error}</p>}
        <p role="timer" className="aside" data-counting={left !== null}>{status}</p>
        <Button type="button" size="sm" onClick={() => review(true)}>
          <Play aria-hidden /> Start
        </Button>
        <Button variant="outline" size="sm" disabled={!changed}>Update</Button>
        <Button type="button" variant="ghost" size="sm" onClick={() => send("cancel")}>Cancel</Button>
      </footer>
    </form>
  );
}

function Card(card) {
  // The frame keeps the focus while this version makes way. What follows it is read from its top.
  const frame = useRef(null);
  const onSend = () => {
    frame.current.focus({ preventScroll: true });
    document.getElementById(`step-${card.turn}-progress`).scrollIntoView({ block: "nearest" });
  };
  return (
    <section ref={frame} className="plan" aria-label="Research plan" tabIndex={-1}>
      <Version key={card.plan.version} {...card} onSend={onSend} />
    </section>
  );
}

// Chainlit runs this file again on each change. A new component would drop a click or a caret.
window.wellreadPlan ??= Card;
const Lasting = window.wellreadPlan;
export default <Lasting {...props} />;
