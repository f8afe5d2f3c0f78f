// Tells screen readers what an update changed. The page supplies the words, in data-spoken.

const sayings = () => [...document.querySelectorAll("[data-spoken]")].map((part) => part.dataset.spoken);

/** Runs `update`, and announces any data-spoken text that it added. */
export function announcing(update) {
  const before = sayings();
  update();
  const news = sayings().filter((saying) => !before.includes(saying));
  if (news.length > 0) document.getElementById("announcer").textContent = news.join("\n");
}
