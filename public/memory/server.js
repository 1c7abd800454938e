// Talking to Wellread. Whatever goes wrong is thrown as a sentence for the reader.
export const prefix = document.querySelector('meta[property="og:root_path"]').content;

const UNREACHABLE = "Wellread could not be reached. Your changes are kept, so try again.";
const RELOAD = "Reload the page to log in.";
const KEEP_CHANGES = "Log in from another tab, then try again here.";

export async function send(method, path, body) {
  const response = await fetch(prefix + path, {
    method,
    cache: "no-store",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => null);
  if (response?.ok) return response.json();
  if (response?.status === 401) throw new Error(`Your login has ended. ${method === "GET" ? RELOAD : KEEP_CHANGES}`);
  const detail = (await response?.json().catch(() => null))?.detail;
  const error = new Error(typeof detail === "string" ? detail : UNREACHABLE);
  throw Object.assign(error, { refused: [400, 404, 422].includes(response?.status) });
}
