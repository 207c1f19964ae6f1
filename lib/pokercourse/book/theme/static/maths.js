// Typesetting. The book's MathJax is loaded by the first page or panel that has a formula.
{
  const folder = new URL("mathjax/", document.currentScript.src).href;
  const BATCH = 40;
  const SHORT = 28; // characters of LaTeX
  const SHORT_BRACKET = 12; // characters, so that a ratio of two fits a phone
  let turn;

  // Left alone, MathJax breaks a product at its thin space, so that it reads as two equations; parts an equation
  // from its left side rather than from the one beside it; and loses words that it breaks inside a fraction.
  const guideBreaks = ({ math, data }) => {
    const isNarrow = matchMedia("(max-width: 540px)").matches;
    let afterBreak = false;
    data.root.walkTree((node) => {
      let holder = node.parent;
      while (holder?.isInferred || holder?.isKind("mstyle")) holder = holder.parent;
      const isOutermost = holder?.isKind("math");
      if (node.isKind("mspace")) {
        const gap = parseFloat(node.attributes.get("width")); // in em
        if (gap >= 2 && math.display && isOutermost && isNarrow) {
          node.attributes.setList({ width: "0em", linebreak: afterBreak ? "nobreak" : "newline" });
        } else if (gap > 0) node.attributes.set("linebreak", gap >= 1 ? "goodbreak" : "nobreak");
      } else if (node.isKind("mtext") && !isOutermost) {
        for (const text of node.childNodes) text.setText(text.getText().replaceAll(" ", "\u00a0"));
      }
      if (node.isToken) afterBreak = node.isKind("mspace");
    });
  };

  // A line of text does not end inside a formula's short bracket.
  const spareBrackets = ({ math, data }) => {
    if (math.display) return;
    const [tokens, opened] = [[], []];
    data.root.walkTree((node) => {
      if (!node.isToken) return;
      if (/^[([{]$/.test(node.getText())) opened.push(tokens.length);
      tokens.push(node);
      const inside = /^[)\]}]$/.test(node.getText()) && opened.length ? tokens.slice(opened.pop()) : [];
      if (inside.map((token) => token.getText()).join("").length > SHORT_BRACKET) return;
      for (const token of inside) token.attributes.set("linebreak", "nobreak");
    });
  };

  // Squeezing an array runs its columns together. It is given all the room it wants, and made smaller later.
  const spareArrays = ({ math }) => {
    if (/\\begin\{(array|.?matrix)/.test(math.math)) math.metrics = { ...math.metrics, containerWidth: 10_000 };
  };

  // A short formula is never broken, and takes its punctuation with it.
  const keepWhole = (formula) => {
    if (formula.tagName !== "SPAN" || formula.textContent.length > SHORT) return;
    formula.classList.add("short");
    const opening = formula.previousSibling?.data?.match(/\S{0,16}\($/); // as in Normal(μ, 1), whose name may be a link
    if (opening) formula.prepend(formula.previousSibling.splitText(opening.index));
    const name = opening?.input === "(" && formula.previousSibling.previousSibling;
    if (name?.matches?.("a.term")) formula.prepend(name);
    const marks = formula.nextSibling?.data?.match(/^[.,;:?!)]+/)?.[0];
    if (!marks) return;
    formula.nextSibling.deleteData(0, marks.length);
    formula.append(marks);
  };

  const load = () =>
    new Promise((resolve, reject) => {
      window.MathJax = {
        loader: { load: ["input/tex", "output/chtml", "a11y/assistive-mml"], paths: { fonts: `${folder}fonts` } },
        output: { displayOverflow: "linebreak", linebreaks: { lineleading: 0.5 } },
        startup: {
          typeset: false,
          pageReady: () => {
            MathJax.startup.input[0].postFilters.add(guideBreaks);
            MathJax.startup.input[0].postFilters.add(spareBrackets);
            MathJax.startup.output.preFilters?.add(spareArrays); // version 3 has none, and squeezes nothing
            resolve();
          },
        },
      };
      const script = Object.assign(document.createElement("script"), { src: `${folder}startup.js`, onerror: reject });
      document.head.append(script);
    });

  // With no argument, it only waits for what is being typeset.
  window.typeset = async (part) => {
    const formulas = part?.querySelectorAll(".math:not(:has(mjx-container))") ?? [];
    formulas.forEach(keepWhole);
    if (formulas.length) {
      turn = (turn ?? load()).then(async () => {
        // A few at a time, so that the page still answers a touch.
        for (const waiting = [...formulas]; waiting.length; await new Promise((done) => setTimeout(done))) {
          await MathJax.typesetPromise(waiting.splice(0, BATCH).filter((formula) => formula.isConnected));
        }
        await document.fonts.ready;
        fitToWidth(part);
      });
    }
    await turn;
  };

  // A displayed formula is broken for one width, so a phone that is turned needs it broken again.
  window.breakAgain = () =>
    (turn &&= turn.then(() => MathJax.startup.document.rerenderPromise?.(MathJax._.core.MathItem.STATE.METRICS)));

  addEventListener("DOMContentLoaded", () => typeset(document.querySelector(".bd-article")));
}
