// A report's standing with memory. The server decides what it shows, and sends it again on a change.
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Bookmark, BookmarkCheck, BookmarkX } from "lucide-react";

const OUTCOMES = {
  remembered: [BookmarkCheck, "Remembered."],
  discarded: [BookmarkX, "Discarded. It will not be used again."],
  forgotten: [BookmarkX, "Remembered, and since forgotten."],
};

export default function Memory() {
  const [busy, setBusy] = useState(false);

  const decide = async (remember) => {
    setBusy(true);
    try {
      await apiClient.post("/decide", { turn: props.turn, remember });
    } finally {
      setBusy(false);
    }
  };

  if (OUTCOMES[props.state]) {
    const [Icon, text] = OUTCOMES[props.state];
    return (
      <p data-memory={props.state} role="status" className="flex items-center gap-2 text-sm text-muted-foreground">
        <Icon aria-hidden className="h-4 w-4 shrink-0" /> {text}
      </p>
    );
  }

  const isCard = props.state === "card";
  const remember = (
    <Button variant={isCard ? "default" : "outline"} size="sm" disabled={busy} onClick={() => decide(true)}>
      <Bookmark aria-hidden /> Remember
    </Button>
  );
  if (!isCard) {
    return <div data-memory="bookmark" title={props.effect}>{remember}</div>;
  }
  return (
    <section data-memory="card" aria-label="Remember this report?" className="flex flex-col gap-3 rounded-lg border p-4">
      <div>
        <p className="font-semibold">Remember this report?</p>
        <p className="text-sm text-muted-foreground">{props.effect}</p>
      </div>
      <div className="flex gap-2">
        {remember}
        <Button variant="outline" size="sm" disabled={busy} onClick={() => decide(false)}>
          Discard
        </Button>
      </div>
    </section>
  );
}
