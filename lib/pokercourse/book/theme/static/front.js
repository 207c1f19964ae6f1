// The front page, for a reader who comes back: where they stopped, their route, and how much they have answered.
addEventListener("pageshow", () => {
  const { element } = book;
  const [resume, place] = [document.querySelector(".resume"), book.recall("place")];
  if (!resume) return;
  if (place) {
    const href = book.root + place.page + (place.anchor ? `#${place.anchor}` : "");
    const where = [place.title, place.heading].filter(Boolean).join(": ");
    resume.replaceChildren(element("a", { href }, element("small", {}, "Carry on where you stopped"), where));
    resume.hidden = false;
  }

  for (const route of document.querySelectorAll(".routes details")) {
    const title = route.querySelector("b").textContent;
    if (book.recall("route") === title) route.open = true;
    route.querySelector("ol").onclick = (event) => void (event.target.closest("a") && book.remember("route", title));
  }

  // The names under which the live book's store.js holds a right answer.
  const prefix = `pokercourse/1 ${new URL(book.root).pathname} `;
  const right = book
    .stored()
    .filter(([key, value]) => key.startsWith(prefix) && value.includes('"status":"right"'))
    .map(([key]) => key.slice(prefix.length));
  for (const entry of document.querySelectorAll("[data-work]")) {
    const questions = JSON.parse(entry.dataset.work);
    const done = questions.filter(([kind, id, answers]) => {
      const name = `${kind} ${encodeURI(entry.dataset.lesson)} ${id}`;
      const isPart = (one) => one.startsWith(`${name} `) && !one.includes(" ", name.length + 1);
      return right.includes(name) || right.filter(isPart).length >= answers;
    }).length;
    entry.querySelector(".done")?.remove();
    const bar = element("progress", { max: questions.length, value: done, ariaHidden: "true" });
    if (done) entry.append(element("span", { className: "done" }, bar, `${done} of ${questions.length} questions right`));
  }
});
