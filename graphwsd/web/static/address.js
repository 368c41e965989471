// The page's address holds its whole state, and the API's addresses are spelled the same way.

export const state = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function spelled(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  return new URLSearchParams(pairs.filter(([, value]) => value != null && value !== ""));
}

/** The address of this view with some values changed. */
export const changed = (values) => `#${spelled({ ...state(), ...values })}`;

/** The address of another view of the same lexicon and text. */
export function link(values) {
  const { lexicon, corpus, where } = state();
  return `#${spelled({ view: values.view, lexicon, corpus, where, ...values })}`;
}

export function go(address) {
  if (address === location.hash) window.dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}

/** Puts a form's fields into the address. */
export function submit(event) {
  event.preventDefault();
  go(changed({ skip: null, at: null, ...Object.fromEntries(new FormData(event.target)) }));
}

/** What the API takes for the corpus and the conditions that the address names. */
export function scope() {
  const { corpus, where = "" } = state();
  return { corpus, where: where.split(";").map((condition) => condition.trim()) };
}

/** The server's token. It is kept for this port alone, so that an address without it works in this browser too. */
const token = (() => {
  const given = new URLSearchParams(location.search).get("token");
  try {
    if (given) localStorage.setItem("token", given);
    return localStorage.getItem("token");
  } catch {
    return given; // the browser allows no storage
  }
})();

export const apiAddress = (route, values) => `api/${route}?${spelled({ lexicon: state().lexicon, ...values, token })}`;

export async function ask(route, values = {}, body = null) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(apiAddress(route, values), post ?? {}).catch(() => {
    throw new Error("The server does not answer. Run `graphwsd serve` again.");
  });
  const answer = await response.json().catch(() => ({ error: "The server failed. Its terminal says why." }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}
