// The Compare panel: the editor's program as a player, measured against the native one or in a match.

import * as wasm from "../../pkg/locobas_web.js";
import { element, fill, find, onClick, part } from "../dom.ts";
import { Runner } from "../jobs/runner.ts";
import { builtIns } from "../library.ts";
import { parse, type Game } from "../model.ts";
import type { Workspace } from "../workspace.ts";

/** The players that `locobas match` knows, and the game that each is for if it is not for all. */
const OPPONENTS = [
  { name: "random", words: "random moves" },
  { name: "tictactoe", words: "the 1986 listing", game: "tictactoe" },
  { name: "native:2", words: "native, 2 moves ahead" },
  { name: "native:8", words: "native, 8 moves ahead", game: "connect4" },
  { name: "native", words: "perfect play" },
];

/** This fits the workbench's style sheet, which is meant for a page of its own, to the panel. */
const REPORT_STYLE = `
  h1 { margin: 1.2rem 0 0; font-size: 1.2rem; }
  h2 { margin: 1.2rem 0 0.6rem; font-size: 1.05rem; }
  .report table { width: 100%; font-size: 0.9rem; overflow-wrap: normal; }
  .report :is(th, td) { padding-inline: 0.5rem; }
  .report figure { margin: 0 0.6rem 0.6rem 0; background: var(--sunken); font-size: 0.9rem; }`;

function drawReport(html: string): HTMLElement {
  const holder = element("div");
  const root = holder.attachShadow({ mode: "open" });
  // eslint-disable-next-line no-restricted-properties -- The workbench's templates have escaped all text in a report.
  root.innerHTML = html;
  root.prepend(element("style", {}, wasm.report_style(), REPORT_STYLE));
  for (const table of root.querySelectorAll<HTMLElement>(".scroll")) table.tabIndex = 0;
  return holder;
}

export class ContestPanel {
  private readonly games = parse<Game[]>(wasm.games());
  private readonly game = find("#game", HTMLSelectElement);
  private readonly contest = find("#contest", HTMLSelectElement);
  private readonly runner: Runner;

  constructor(
    private readonly workspace: Workspace,
    module: WebAssembly.Module,
  ) {
    this.runner = new Runner(module, part("#contest-results"));
    fill(this.game, ...this.games.map(({ name, title }) => element("option", { value: name }, title)));
    this.game.addEventListener("change", () => this.describeGame());
    onClick("#contest-start", () => this.start());
    onClick("#contest-example", () => this.openExample());
    workspace.documents.opened.listen(({ name }) => this.guessGame(name));
    this.describeGame();
  }

  /** A built-in player's name says which game it plays. */
  private guessGame(name: string): void {
    const game = this.games.find((game) => name.startsWith(`player-${game.name}`));
    if (!game || game.name === this.game.value) return;
    this.game.value = game.name;
    this.describeGame();
  }

  private describeGame(): void {
    const { name, protocol, hasMatches } = this.games[this.game.selectedIndex] ?? {};
    const opponents = OPPONENTS.filter(({ game = name }) => hasMatches && game === name);
    fill(
      this.contest,
      element("option", { value: "" }, "Judge every answer"),
      ...opponents.map(({ name, words }) => element("option", { value: name }, `Match against ${words}`)),
    );
    part("#game-rules").textContent = `${protocol} It reads with LINE INPUT, and its answer is the last line that it prints.`;
  }

  private openExample(): void {
    const example = builtIns().find(({ name }) => name === `player-${this.game.value}`);
    if (example) this.workspace.switchTo(() => this.workspace.documents.openDraft({ name: example.name, content: example.text }));
    fill(this.runner.output, element("p", { class: "faint" }, `The editor now has ${example?.name}.`));
  }

  private start(): void {
    const { name, content: text } = this.workspace.documents.current;
    const [player, opponent] = [{ name, text, game: this.game.value }, this.contest.value];
    const job = opponent ? ({ kind: "match", opponent, ...player } as const) : ({ kind: "compare", ...player } as const);
    this.runner.start(job, (html) => fill(this.runner.output, drawReport(html)));
  }
}
