// What can be done with an answer, and what it cost. The server sends it again on a change.
import { elementState, loadingState, modesState, useChatInteract } from "@chainlit/react-client";
import { useRecoilValue } from "recoil";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import { Copy, PenLine, Play, RefreshCw, SearchX, ThumbsDown, ThumbsUp } from "lucide-react";

// Plain http has no navigator.clipboard, while this works everywhere.
function copy() {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", props.markdown);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (copied) toast.success("Copied, with its citations.");
  else toast.error("The browser did not allow copying.");
}

const rate = (helpful, comment = "") => apiClient.post("/rate", { turn: props.turn, helpful, comment });

function Control({ name, icon: Icon, children, ...rest }) {
  return (
    <Button variant="ghost" size="sm" data-keep-focus={`${props.turn} ${name}`} {...rest}>
      <Icon aria-hidden /> {children}
    </Button>
  );
}

function Thumb({ helpful, name, icon }) {
  const pressed = props.rating?.helpful === helpful;
  const onClick = () => rate(pressed ? null : helpful);
  return <Control {...{ name, icon, onClick }} title={name} aria-label={name} aria-pressed={pressed} />;
}

function Comment() {
  // Chainlit may rebuild this element at any time, which would drop what was typed.
  const key = `${props.turn} comment`;
  const save = async (event) => {
    event.preventDefault();
    await rate(false, event.target.elements.comment.value);
    sessionStorage.removeItem(key);
    toast.success("Comment saved.");
  };
  return (
    <form onSubmit={save}>
      <Input
        name="comment"
        aria-label="What was wrong?"
        placeholder="What was wrong?"
        maxLength={2000}
        data-keep-focus={key}
        defaultValue={sessionStorage.getItem(key) ?? props.rating.comment}
        onChange={(event) => sessionStorage.setItem(key, event.target.value)}
      />
      <Button variant="outline" data-keep-focus={`${key} save`}>Save</Button>
    </form>
  );
}

// Only the latest turn of a research can be continued.
function Continue({ onClick }) {
  const turns = useRecoilValue(elementState).filter((other) => other.props?.research === props.research);
  const busy = useRecoilValue(loadingState);
  if (turns.some((other) => other.props.asked > props.asked)) return null;
  return (
    <Control
      name="continue"
      icon={Play}
      variant="default"
      title="Keeps what was found, and researches what is missing"
      disabled={busy}
      onClick={onClick}
    >
      Continue the research
    </Control>
  );
}

export default function Controls() {
  const { sendMessage } = useChatInteract();
  const pickers = useRecoilValue(modesState);

  // Chainlit's own sendUserMessage leaves out what the pickers say.
  const say = (output, searches = true) => () => {
    const chosen = ({ options }) => (options.find((option) => option.default) ?? options[0]).id;
    const modes = Object.fromEntries(pickers.map((picker) => [picker.id, chosen(picker)]));
    // "Memory only" would answer a button that asks for research with the same note again.
    if (searches && modes.mode === "memory") modes.mode = "auto";
    sendMessage({ name: "You", type: "user_message", output, modes });
  };
  const again = (verb, searches) => say(`${verb}: ${props.question}`, searches);

  return (
    <div className="controls">
      {props.continuing && <Continue onClick={say(props.continuing)} />}
      {props.markdown && (
        <div role="group" aria-label="This answer">
          <Control name="copy" icon={Copy} title="Copy as Markdown, with citations" onClick={copy}>
            Copy
          </Control>
          {props.recalled && (
            <Control name="research" icon={RefreshCw} data-memory="recalled" onClick={again("Research again")}>
              Research again
            </Control>
          )}
          {props.paraphrase && (
            <Control
              name="correct"
              icon={SearchX}
              title="Researches your question, and no longer answers it from this note"
              onClick={say(`Not what I asked: ${props.paraphrase}`)}
            >
              Not what I asked
            </Control>
          )}
          {props.rewritable && (
            <Control
              name="write"
              icon={PenLine}
              title="From the same evidence, with the model chosen in the message box"
              onClick={again("Write it again", false)}
            >
              Write it again
            </Control>
          )}
          <Thumb helpful={true} name="Helpful" icon={ThumbsUp} />
          <Thumb helpful={false} name="Not helpful" icon={ThumbsDown} />
        </div>
      )}
      {props.rating?.helpful === false && <Comment />}
      <p data-receipt>{props.receipt}</p>
    </div>
  );
}
