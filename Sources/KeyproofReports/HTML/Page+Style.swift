extension Page {
  static let style: String = """
    :root { color-scheme: light dark; --ink: #1d2430; --paper: #fff; --faint: #5a6575;
      --line: #d5dae2; --plain: #eef0f4; --good: #d7f0dc; --bad: #fbd5d2; --mixed: #fdeec2;
      --accent: #1f5fbf; }
    @media (prefers-color-scheme: dark) { :root { --ink: #e4e8ee; --paper: #14181f;
      --faint: #9aa5b5; --line: #39414e; --plain: #252b35; --good: #1c4228; --bad: #642622;
      --mixed: #54430f; --accent: #7fb0ff; } }
    body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper);
      max-width: 72rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
    h1 { margin-bottom: 0; }
    h2 { margin-top: 2.5rem; border-bottom: 1px solid var(--line); }
    h3 { margin: 1rem 0 .3rem; font-size: 1rem; }
    h4 { margin: .9rem 0 .2rem; font-size: .85rem; color: var(--faint); }
    p, article ul, .calls { margin: .4rem 0; }
    a { color: var(--accent); }
    code { font: .9em ui-monospace, monospace; background: var(--plain); padding: .1em .3em;
      border-radius: 3px; }
    .place { color: var(--faint); font-size: .85rem; font-weight: normal; }
    .summary { font-size: 1.15rem; font-weight: 600; margin: 1rem 0; }
    .results { list-style: none; padding: 0; }
    .results li { margin: .2rem 0; }
    .badge { display: inline-block; min-width: 4.5em; padding: 0 .5em; border-radius: 4px;
      font-size: .85rem; font-weight: 600; text-align: center; }
    .plain { background: var(--plain); } .good { background: var(--good); }
    .bad { background: var(--bad); } .mixed { background: var(--mixed); }
    .scroll { overflow-x: auto; }
    table { border-collapse: collapse; width: 100%; font-size: .85rem; overflow-wrap: normal; }
    th, td { border: 2px solid var(--paper); text-align: center; }
    th { padding: .2rem; vertical-align: bottom; font-size: .78rem; font-weight: 600; }
    th:first-child { text-align: left; width: 12rem; min-width: 8rem; overflow-wrap: anywhere; }
    td a { display: block; padding: .3rem .4rem; color: inherit; text-decoration: none; }
    td a:hover, td a:focus { text-decoration: underline; }
    article { border: 1px solid var(--line); border-radius: 6px; padding: 0 1rem .7rem;
      margin: 1rem 0; }
    :target { outline: 2px solid var(--accent); scroll-margin: 4rem; }
    details { padding: .15rem 0; } details > :not(summary) { margin-left: 2rem; }
    summary { cursor: pointer; }
    .timeline { list-style: none; counter-reset: step; padding: 0; margin: .7rem 0; }
    .timeline li { counter-increment: step; position: relative; margin-left: .7rem;
      padding: 0 0 .5rem 1.4rem; border-left: 2px solid var(--line); }
    .timeline li:last-child { border-color: transparent; padding-bottom: 0; font-weight: 600; }
    .timeline li::before { content: counter(step); position: absolute; left: -.78rem;
      width: 1.45rem; border-radius: 50%; background: var(--accent); color: var(--paper);
      font: 600 .8rem/1.45rem system-ui, sans-serif; text-align: center; }
    .timeline span { color: var(--faint); margin-left: .5rem; }
    .why { font-size: .9rem; }
    .advice { border-left: 3px solid var(--accent); padding-left: .7rem; }
    @media print { body { max-width: none; print-color-adjust: exact; }
      details::details-content { content-visibility: visible; } }
    """
}
