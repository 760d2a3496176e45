// Asking the server, and saying plainly why that failed.

const MOST_FILE_BYTES = 5900000; // as base64, they fill the largest body that the server takes

class Refusal extends Error {
  constructor(message, { detail = "", wantsToken = false } = {}) {
    super(message);
    Object.assign(this, { detail, wantsToken });
  }
}

const tooMuch = () => say("That is more than the server takes at once. Send less, or use the command line.");

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Refusal(say("{0} could not be opened. If it is a folder, zip it or drop its files.", file.name)));
    reader.readAsDataURL(file);
  });
}

// A proxy's reply may be a page of HTML, so only the status is relied on.
async function refusalOf(reply, hadToken) {
  const { detail } = (await reply.json().catch(() => null)) ?? {};
  const told = { detail: typeof detail === "string" ? detail : "" };
  switch (reply.status) {
    case 401:
      return new Refusal(hadToken ? say("That token is wrong.") : say("This server needs its token. Enter it and try again."), { wantsToken: true });
    case 403:
      return new Refusal(say("The server does not serve this address."), told);
    case 413:
      return new Refusal(tooMuch(), told);
    case 400:
    case 422:
      return new Refusal(say("That could not be read."), told);
    case 429:
    case 503:
      return new Refusal(say("The server is busy. Try again in a moment."));
    case 408:
    case 502:
    case 504:
      return new Refusal(say("The server did not answer ({0}). Try again in a moment.", String(reply.status)));
    default:
      return new Refusal(say("The server failed ({0}). Its log says why.", String(reply.status)));
  }
}

// `wanted` is "events" or "incidents". Gives { items, notes }, or throws a Refusal.
async function ask(wanted, { text, date, files, token }, signal) {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_FILE_BYTES) throw new Refusal(tooMuch());
  const uploads = await Promise.all(files.map(async (file) => ({ name: file.name, content: await base64Of(file) })));
  // A header holds bytes, and the server compares those of UTF-8.
  const bearer = String.fromCharCode(...new TextEncoder().encode(token.trim()));
  const headers = { "Content-Type": "application/json", ...(bearer && { Authorization: `Bearer ${bearer}` }) };
  const body = JSON.stringify({ text, text_id: say("pasted text"), date, files: uploads });
  const reply = await fetch(`page/${wanted}`, { method: "POST", headers, body, signal }).catch(() => {
    throw new Refusal(say("The server cannot be reached. Check that it is running, and try again."));
  });
  if (!reply.ok) throw await refusalOf(reply, Boolean(bearer));
  const result = await reply.json().catch(() => null);
  if (!Array.isArray(result?.items)) throw new Refusal(say("The reply was cut short, or did not come from EventX. Try again."));
  return result;
}
