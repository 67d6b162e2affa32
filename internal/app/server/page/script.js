// Text reaches the document only as text nodes. The policy makes any other way throw.

const $ = id => document.getElementById(id);
const wording = JSON.parse($("wording").textContent);
const features = new Set(document.body.dataset.features.split(" "));
const limits = {word: 256, batch: 1000};
const typingPause = 150; // milliseconds

function element(tag, properties, ...children) {
  const e = Object.assign(document.createElement(tag), properties);
  e.append(...children.flat());
  return e;
}

// A browser may forbid storage, and the page must still work.
function stored(area, key, value) {
  try {
    if (value !== undefined) window[area].setItem("govde-" + key, value);
    return window[area].getItem("govde-" + key);
  } catch {
    return value ?? null;
  }
}

// ---- Wording. Each entry is a pair, Turkish and then English.

let language = stored("localStorage", "language") ?? (navigator.language.startsWith("tr") ? "tr" : "en");

const pick = pair => pair?.[language === "tr" ? 0 : 1];
const say = (key, n) => pick(wording.page[key]).replace("#", n);
const kindOf = name => Object.keys(wording.morphemes).find(kind => name in wording.morphemes[kind]) ?? "derivation";
const gloss = name => pick(wording.morphemes[kindOf(name)][name]) ?? name;
const partOfSpeech = pos => pick(wording.pos[pos]) ?? pos;

function translate() {
  document.documentElement.lang = language;
  document.title = "govde: " + say("tagline");
  for (const e of document.querySelectorAll("[data-say]")) e.textContent = say(e.dataset.say);
  for (const e of document.querySelectorAll("[data-label]")) e.ariaLabel = say(e.dataset.label);
  for (const button of $("languages").children) button.ariaPressed = button.lang === language;
  $("legend").replaceChildren(...Object.entries(wording.kinds).map(([kind, pair]) => element("li", {className: kind}, pick(pair))));
}

// ---- The service

let token = stored("sessionStorage", "token") ?? "";

class Locked extends Error {}

async function call(route, request, signal) {
  if (features.has("token") && !token) throw new Locked();
  // A proxy may use the header for a login of its own.
  const headers = features.has("token") ? {Authorization: "Bearer " + token} : {};
  let response;
  try {
    response = await fetch("v1/" + route, {method: "POST", body: JSON.stringify(request), signal, headers: {...headers, "Content-Type": "application/json"}});
  } catch {
    throw new Error(say("unreachable"));
  }
  if (response.status === 401 && features.has("token")) throw new Locked();
  if (response.status === 503) throw new Error(say("busy"));
  if (!response.ok) throw new Error(say("failed", response.status));
  return response.json();
}

// latest makes a task cancel its previous run, so that answers never show out of
// order. What the task returns, or its error, becomes the panel's status.
function latest(panel, task) {
  const status = panel.querySelector(".status");
  let running;
  return async (...args) => {
    running?.abort();
    const {signal} = running = new AbortController();
    let message = "", failed = false;
    try {
      message = await task(signal, ...args) ?? "";
    } catch (error) {
      if (!(error instanceof Locked)) [message, failed] = [error.message, true];
      else if (!signal.aborted) askForToken();
    }
    if (signal.aborted) return;
    status.textContent = message;
    status.classList.toggle("failed", failed);
  };
}

function askForToken() {
  $("token-status").textContent = token ? say("wrongToken") : "";
  if ($("unlock").hidden) {
    $("unlock").hidden = false;
    $("token").focus();
  }
}

// ---- Offsets. The service counts bytes of UTF-8, and strings here count UTF-16.

// pieces cuts a text around spans: the even pieces lie between them.
function pieces(text, spans) {
  const bytes = new TextEncoder().encode(text), decoder = new TextDecoder("utf-8", {ignoreBOM: true});
  const cuts = [0, ...spans.flatMap(s => [s.start, s.end]), bytes.length];
  return cuts.slice(1).map((end, i) => decoder.decode(bytes.subarray(cuts[i], end)));
}

const marked = (text, spans, tag) => pieces(text, spans).map((piece, i) => i % 2 ? element(tag, {}, piece) : piece);

// ---- The sentence

const fits = word => [...word].length <= limits.word;
let words = []; // tokens with their readings, the chosen one first
let selected = 0;

const showWords = latest($("sentence"), async signal => {
  const text = $("text").value;
  const {tokens} = await call("lemma", {text}, signal);
  const shown = tokens.filter(t => t.pos !== "PUNCT");
  const asked = [...new Set(shown.map(t => t.text))].filter(fits).slice(0, limits.batch);
  const {results} = await call("analyze", {words: asked}, signal);
  const analyses = new Map(results.map(r => [r.word, r.readings]));
  words = shown.map(t => ({...t, readings: chosenFirst(t, analyses.get(t.text) ?? [])}));
  const focused = $("words").contains(document.activeElement);
  $("words").replaceChildren(...words.map(wordCard));
  select(Math.min(selected, words.length - 1), focused);
});

function chosenFirst(token, readings) {
  const chosen = readings.find(r => r.lemma === token.lemma && r.pos === token.pos) ?? readings.find(r => r.lemma === token.lemma) ??
    {...token, morphemes: [{text: token.text, name: "Root"}]};
  return [chosen, ...readings.filter(r => r !== chosen)];
}

function morphemes(reading) {
  return element("span", {className: "morphemes"}, reading.morphemes.filter(m => m.text).map(m =>
    element("span", {className: "morpheme " + kindOf(m.name), title: m.name}, element("b", {lang: "tr"}, m.text), element("small", {}, gloss(m.name)))));
}

function lemmaLine(tag, reading, ...notes) {
  notes = [partOfSpeech(reading.pos), reading.unknown && say("unknown"), ...notes].filter(Boolean);
  return element(tag, {}, element("strong", {className: "lemma", lang: "tr"}, reading.lemma), " ", element("small", {}, notes.join(" · ")));
}

function wordCard(word, i) {
  const others = word.readings.length - 1;
  const onclick = () => {
    select(i, true);
    $("readings").scrollIntoView({block: "nearest"}); // on a phone they may be a screen away
  };
  return element("button", {type: "button", className: "word", onclick},
    morphemes(word.readings[0]), lemmaLine("span", word, others > 0 && "+" + others));
}

// The words are one stop for Tab, and the arrows move among them.
function select(i, focus) {
  selected = Math.max(i, 0);
  [...$("words").children].forEach((card, j) => Object.assign(card, {ariaPressed: j === i, tabIndex: j === i ? 0 : -1}));
  $("detail").hidden = i < 0;
  if (i < 0) return;
  if (focus) $("words").children[i].focus();
  $("readings").replaceChildren(...words[i].readings.map((reading, j) =>
    element("li", {ariaCurrent: j === 0, title: reading.features ?? ""}, lemmaLine("p", reading), morphemes(reading))));
  if (features.has("define")) showSenses(words[i].text);
}

$("words").onkeydown = event => {
  const to = {ArrowLeft: selected - 1, ArrowRight: selected + 1, Home: 0, End: words.length - 1}[event.key];
  if (to === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  if (to in words) select(to, true);
};

const showSenses = latest($("meanings"), async (signal, word) => {
  const {definitions} = fits(word) ? await call("define", {word, sentence: $("text").value}, signal) : {definitions: []};
  $("senses").replaceChildren(...definitions.map(d => element("li", {lang: "tr"},
    element("strong", {}, d.headword), " ", d.meaning,
    element("small", {className: "more"}, [d.synonyms && "= " + d.synonyms.join(", "), ...d.examples ?? []].filter(Boolean).join(" · ")))));
  return definitions.length ? "" : say("noSenses");
});

// ---- Spelling

const showSpelling = latest($("spelling"), async signal => {
  const text = $("text").value;
  const {misspellings} = await call("spell", {text, n: 3}, signal);
  if (text !== $("text").value) return;
  $("underlines").replaceChildren(...marked(text, misspellings, "u"));
  $("misspellings").replaceChildren(...misspellings.map(m => element("li", {},
    element("span", {className: "misspelled", lang: "tr"}, m.text),
    element("small", {}, say(m.suggestions.length ? "suggestions" : "noSuggestions")),
    m.suggestions.map(s => element("button", {type: "button", className: "chip", lang: "tr", onclick: () => correct(text, m, s)}, s)))));
});

function correct(text, misspelling, suggestion) {
  if (text !== $("text").value) return; // the offsets are those of an older text
  const [before, word] = pieces(text, [misspelling]);
  $("text").setRangeText(suggestion, before.length, before.length + word.length, "end");
  $("text").focus();
  $("text").dispatchEvent(new Event("input"));
}

function clearUnderlines() {
  $("underlines").textContent = $("text").value;
}

// ---- Nearest words

const showNearest = latest($("nearest"), async signal => {
  const query = $("near").value.trim();
  const {matches} = query ? await call("match", {query, n: 12, transpose: true, ignore_case: true}, signal) : {matches: []};
  $("matches").replaceChildren(...matches.map(m =>
    element("li", {}, element("span", {lang: "tr"}, m.word), " ", element("small", {title: say("distance")}, m.distance))));
});

// ---- Search

const snippet = s => [s.more_before ? "… " : "", ...marked(s.text, s.matches, "mark"), s.more_after ? " …" : ""];

const showSearch = latest($("search"), async signal => {
  const query = $("query").value.trim();
  const {total, hits, did_you_mean: meant} = query ? await call("search", {query}, signal) : {hits: []};
  $("hits").replaceChildren(...hits.map(hit => element("li", {},
    element("h3", {}, hit.title ? snippet(hit.title) : hit.id),
    hit.snippet ? element("p", {}, snippet(hit.snippet)) : [],
    hit.title ? element("small", {}, hit.id) : [])));
  const onclick = () => {
    $("query").value = meant;
    $("query").focus();
    showSearch();
  };
  $("meant").replaceChildren(...meant ? [say("meant"), " ", element("button", {type: "button", className: "chip", lang: "tr", onclick}, meant)] : []);
  return query ? say("found", total.toLocaleString(language)) : "";
});

// ---- Start

function afterTyping(input, ...tasks) {
  let timer;
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => tasks.forEach(task => task()), typingPause);
  });
}

function showAll() {
  translate();
  for (const show of [showWords, showSpelling, showNearest, showSearch]) show();
}

$("text").addEventListener("input", clearUnderlines);
afterTyping($("text"), showWords, showSpelling);
afterTyping($("near"), showNearest);
afterTyping($("query"), showSearch);

for (const button of $("languages").children) {
  button.onclick = () => {
    language = stored("localStorage", "language", button.lang);
    showAll();
  };
}

$("unlock").onsubmit = event => {
  event.preventDefault();
  // A header cannot carry other characters, and no token has them.
  token = stored("sessionStorage", "token", $("token").value.trim().replace(/[^!-~]/g, "?"));
  $("token").value = "";
  $("unlock").hidden = true;
  $("text").focus();
  showAll();
};

$("search").hidden = !features.has("search");
$("meanings").hidden = !features.has("define");
clearUnderlines();
showAll();
