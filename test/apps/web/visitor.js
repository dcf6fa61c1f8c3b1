// Runs inside the page: it plays a move, and posts the values that come up, or what went wrong.

const post = (report) => fetch("/report", { method: "POST", body: JSON.stringify(report) });
const textsOf = (selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent.trim());
const click = (selector) => document.querySelector(selector).click();

async function until(isReady) {
  while (!isReady()) {
    if (textsOf(".fault").length > 0) throw new Error(textsOf(".fault").join());
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}

addEventListener("error", ({ message }) => post({ error: message }));
try {
  await until(() => textsOf(".value.best").length > 0);
  // WebKit refuses more than 100 entries in the history at this pace.
  for (let round = 0; round < 60; round++)
    for (const key of "7z") document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  click('[data-move="7"]');
  await until(() => textsOf(".moves [aria-current]")[0] === "7" && textsOf(".search-status").length === 0);
  post({ headline: textsOf("h1")[0], values: textsOf(".value") });
} catch ({ message }) {
  post({ error: message });
}
