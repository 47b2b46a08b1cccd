// Usage figures and the best solvers.
import { api } from "./api.js";
import { h } from "./dom.js";
import { avatar, count, number } from "./format.js";

export async function stats() {
  const { whistles, solvedShare, suggestions, duration, genres, solvers } = await api("GET", "stats");
  const used = genres.filter((genre) => genre.count).sort((a, b) => b.count - a.count);
  const [unit, seconds] = duration >= 7200 ? ["Hours", 3600] : duration >= 120 ? ["Minutes", 60] : ["Seconds", 1];
  const figures = {
    Whistles: number(whistles),
    Solved: `${Math.round(100 * solvedShare)}%`,
    Suggestions: number(suggestions),
    [`${unit} of sound`]: number(Math.round(duration / seconds)),
  };
  return [
    h("h1", {}, "Figures"),
    h("dl.figures", {}, Object.entries(figures).map(figure)),
    h("section.card", {},
      h("h2", {}, "Best solvers"),
      solvers.length
        ? h("ol.items", {}, solvers.map(solver))
        : h("p.muted", {}, "Nobody has named someone else’s tune yet."),
    ),
    used.length && h("section.card", {},
      h("h2", {}, "By genre"),
      h("div.genres", {}, used.map((each) => genre(each, used[0].count))),
    ),
  ];
}

const figure = ([name, value]) => h("div.card", {}, h("dt", {}, name), h("dd", {}, value));

const solver = ({ name, solved }) =>
  h("li", {},
    avatar(name),
    h("strong.grow", {}, h("bdi", {}, name)),
    h("span.muted", {}, `${count(solved, "tune")} named`),
  );

function genre({ name, count: all, solved }, most) {
  const bar = h("span.bar");
  bar.style.setProperty("--share", `${(100 * all) / most}%`);
  bar.style.setProperty("--solved", `${(100 * solved) / all}%`);
  return [
    h("a", { href: `#/?${new URLSearchParams({ genre: name })}` }, name),
    bar,
    h("small", {}, `${number(solved)} of ${number(all)} solved`),
  ];
}
