// The memory browser. Each view has an address of its own, so Back and reloading just work.
import { hasUnsaved } from "./dom.js";
import { notesView, reportsView } from "./lists.js";
import { noteView } from "./note.js";
import { prefix } from "./server.js";

const view = location.pathname.slice(`${prefix}/memory/`.length);
const main = document.querySelector("main");

const chat = sessionStorage.getItem("chat");
if (chat?.startsWith(`${prefix}/thread/`)) document.getElementById("back").href = chat;
document.querySelectorAll("nav a")[view === "reports" ? 1 : 0].ariaCurrent = "page";
// A page that the browser kept for Back would show notes that have since been changed or forgotten.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
window.addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());

if (view === "reports") reportsView(main);
else if (view) noteView(main, view);
else notesView(main);
