// The page reads without this. It adds the search and the filter, and opens what a link leads to.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const targetOf = link => document.getElementById(link.hash.slice(1));

function reveal(target) {
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  (target?.matches(".body") ? target.parentElement : target)?.scrollIntoView();
}

const finder = document.querySelector(".finder"), [words, kind] = finder?.elements ?? [];
const lists = all("details.list"), texts = new Map();

function textOf(row) {
  if (!texts.has(row)) {
    const own = all(":scope > :not(.steps, .links, dl)", targetOf(row.querySelector("a")));
    texts.set(row, [row, ...own].map(part => part.textContent).join(" ").toLowerCase());
  }
  return texts.get(row);
}

function filter() {
  const wanted = words.value.toLowerCase().split(/\s+/).filter(Boolean);
  let count = 0;
  for (const list of lists) {
    const rows = all("tbody tr", list), isChosen = ["", list.lastElementChild.id].includes(kind.value);
    for (const row of rows) row.hidden = !isChosen || !wanted.every(word => textOf(row).includes(word));
    const shown = rows.filter(row => !row.hidden).length;
    [list.hidden, list.open] = [!shown, Boolean(wanted.length || kind.value)];
    count += shown;
  }
  finder.querySelector("output").value = wanted.length || kind.value ? `${count || "None"} found` : "";
}

if (finder) {
  for (const list of lists) kind.add(new Option(list.querySelector("summary").textContent, list.lastElementChild.id));
  finder.hidden = false;
  finder.addEventListener("input", filter);
  finder.addEventListener("submit", event => event.preventDefault());
}

function follow(link) {
  const target = targetOf(link);
  if (lists.includes(target?.parentElement)) {
    [words.value, kind.value] = ["", target.id];
    filter();
  }
  reveal(target);
}

addEventListener("hashchange", () => follow(location));
addEventListener("click", event => event.target.closest("a")?.hash === location.hash && location.hash && follow(location));
follow(location);
