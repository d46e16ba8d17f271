// Plays a fight while smoke.py ends WebKit's network process. WebDriver cannot, as its session ends with that process.

const frame = document.querySelector("iframe");
const find = (selector) => frame.contentDocument?.querySelector(selector);
const fight = () => find("#screen").textContent;
const ask = (path) => fetch(path, { cache: "no-store" }).then(({ ok }) => ok, () => false);

async function until(isSo) {
  while (!(await isSo())) await new Promise((resolve) => setTimeout(resolve, 100));
}

async function settle() {
  await until(() => find("html[data-ready]:not([data-busy]), [data-status=failure]"));
  if (find("[data-status=failure]")) throw new Error(find("#status").textContent);
}

async function press(selector) {
  const before = fight();
  find(selector).click();
  await settle();
  if (fight() === before) throw new Error(`${selector} did nothing`);
}

async function play() {
  await settle();
  await until(() => find("html[data-offline=ready]"));
  await press("#tabs [value=fight]");
  await press('[data-command="fight.example"]');
  const page = frame.contentDocument;
  for (const time of [1, 2]) {
    await ask(`end/${time}`);
    await until(() => ask(`ended-${time}.txt`));
    for (const _ of [1, 2]) await press('[data-command="fight.next"]');
  }
  if (frame.contentDocument !== page) throw new Error("the page had to reload");
  const played = fight();
  frame.contentWindow.location.reload();
  await until(() => frame.contentDocument !== page);
  await settle();
  if (fight() !== played) throw new Error("turns were lost");
}

await ask(`verdict/${await play().then(() => "kept", ({ message }) => encodeURIComponent(message))}`);
