// What Chainlit's page gets wrong, and its settings cannot put right.
(() => {
  const prefix = document.querySelector('meta[property="og:root_path"]').content;

  // A refused login. Chainlit would toast it, and look its words up by the status text, which
  // HTTP/2 lacks. For a plain error it shows no toast, and looks them up by the message.
  const stockFetch = window.fetch;
  window.fetch = async (address, options) => {
    const response = await stockFetch(address, options);
    if (address === `${location.origin}${prefix}/login` && [401, 429].includes(response.status)) {
      throw new Error((await response.json()).detail);
    }
    return response;
  };

  // What the server says about this tab's conversation.
  window.addEventListener("message", ({ source, data }) => {
    if (source !== window) return;
    if (data?.deleted) location.replace(`${prefix}/`);
    // Under a prefix, Chainlit gives a new conversation no address, so a reload would leave it.
    if (data?.begun && prefix && !location.pathname.includes("/thread/")) {
      history.pushState(history.state, "", `${prefix}/thread/${data.begun}`);
      window.dispatchEvent(new PopStateEvent("popstate", { state: history.state }));
    }
  });

  // The memory browser leads back to this conversation.
  window.addEventListener("pagehide", () => sessionStorage.setItem("chat", location.pathname));
  // The link to it sits in a button that does nothing, so the keyboard is sent on to the link.
  document.addEventListener("keydown", () => {
    document.querySelector("#header button:has(> a)")?.setAttribute("tabindex", "-1");
  });

  // A deep report's summary comes last, and above the reader. The browser cannot keep their place,
  // since every section is then drawn anew, so it is kept by the heading that they are under.
  let place = null;
  const headings = () => [...document.querySelectorAll('[id^="step-"] h2')];
  const turnOf = (node) => node.closest('[id^="step-"]').id.split("-")[1];
  const nameOf = (heading) => turnOf(heading) + heading.textContent;
  const depthOf = (heading, view) =>
    heading.getBoundingClientRect().top - view.getBoundingClientRect().top + view.scrollTop;
  const notePlace = ({ target: view, isTrusted }) => {
    if (!isTrusted || !view.querySelector?.(".step")) return;
    const heading = headings().findLast((heading) => depthOf(heading, view) <= view.scrollTop + 1);
    place = heading && { name: nameOf(heading), depth: depthOf(heading, view) };
  };
  document.addEventListener("scroll", notePlace, { capture: true, passive: true });
  function keepPlace(view) {
    const found = place ? headings().filter((heading) => nameOf(heading) === place.name) : [];
    if (found.length !== 1) return; // it is moving from one message to the next
    const depth = depthOf(found[0], view);
    if (depth !== place.depth) view.scrollTop += depth - place.depth;
    place.depth = depth;
  }

  // A report may run from right to left. Its sources are left as they are, since they are mixed.
  const PROSE = ".message-content .prose > :not([dir], [data-orientation] ~ ol:last-of-type)";

  // A report is read from its top, so the newest question stays there until the reader moves.
  let newest = null;
  let held = false;
  let height = 0;
  // A link to an earlier report or to its card holds that there instead.
  let sought = location.hash.slice(1);
  for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    window.addEventListener(type, () => ([held, sought] = [false, ""]), { capture: true, passive: true });
  }
  new MutationObserver(() => {
    const question = [...document.querySelectorAll('[data-step-type="user_message"]')].at(-1);
    if (!question) return;
    for (const block of document.querySelectorAll(PROSE)) block.dir = "auto";
    const view = question.closest(".overflow-y-auto");
    // A card loads late. A resize and a scroll make Chainlit measure again, for its down arrow.
    if (view.scrollHeight !== height) window.dispatchEvent(new Event("resize"));
    height = view.scrollHeight;
    const excess = Math.max(0, question.offsetHeight - view.clientHeight / 3); // of a long question
    const top = question.offsetTop - 20 + excess;
    // A screen reader moves down the page with none of those events.
    held = question !== newest || (held && view.scrollTop <= top + 1);
    newest = question;
    const linked = sought && document.getElementById(sought);
    if (linked) view.scrollTop = depthOf(linked, view) - 20;
    else if (held) view.scrollTop = top;
    else keepPlace(view);
    view.dispatchEvent(new Event("scroll"));
  }).observe(document.documentElement, { childList: true, subtree: true, characterData: true });
})();
