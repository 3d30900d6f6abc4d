// The part of the address after `#`, which follows what a page shows.

/** Browsers refuse a page that rewrites its address more often than this for long. */
const MILLISECONDS_BETWEEN = 350;

let latest = -Infinity;
/** @type {{ timer: number, hash: string } | undefined} */
let waiting;

/** In full, because a page in a frame may have another's address as its base. @param {string} hash */
const withHash = (hash) => location.href.split("#")[0] + hash;

function forgetWaiting() {
  clearTimeout(waiting?.timer);
  waiting = undefined;
}

/** @param {string} hash */
function replaceNow(hash) {
  forgetWaiting();
  latest = performance.now();
  history.replaceState(null, "", withHash(hash));
}

/** For a small step, which Back passes over. @param {string} hash */
export function replaceAddress(hash) {
  forgetWaiting();
  if (hash === location.hash) return;
  const wait = latest + MILLISECONDS_BETWEEN - performance.now();
  if (wait > 0) waiting = { hash, timer: setTimeout(replaceNow, wait, hash) };
  else replaceNow(hash);
}

/** Brings the address up to date, and returns all of it. */
export function currentAddress() {
  if (waiting) replaceNow(waiting.hash);
  return location.href;
}

/** Back returns from here. A frame leaves the history to the page around it. @param {string} hash */
export function pushAddress(hash) {
  if (currentAddress() === withHash(hash)) return;
  if (window === window.top) history.pushState(null, "", withHash(hash));
  else replaceNow(hash);
}

/** Calls `follow` now, and whenever the reader changes the address. @param {() => void} follow */
export function followAddress(follow) {
  window.addEventListener("hashchange", () => {
    forgetWaiting();
    follow();
  });
  // A link is about to leave this address behind.
  window.addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest("a") && currentAddress(),
  );
  follow();
}
