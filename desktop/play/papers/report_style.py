"""How a battle report looks, on a screen and printed."""

STYLE = """\
:root { color-scheme: light; }
* { box-sizing: border-box; }
body { max-width: 62rem; margin: 0 auto; padding: 2rem 1.5rem 4rem; background: #fff; color: #172033;
  overflow-wrap: anywhere; font: 15px/1.45 Helvetica, Arial, "Liberation Sans", sans-serif;
  print-color-adjust: exact; -webkit-print-color-adjust: exact; }
h1 { margin: 0; font-size: 2.1rem; line-height: 1.15; }
h2 { margin: 2.4rem 0 .8rem; padding-bottom: .2rem; border-bottom: 2px solid #222a38; font-size: 1.3rem; }
h3 { margin: 1.3rem 0 .35rem; font-size: 1.02rem; }
h2, h3 { break-after: avoid; }
p { margin: .3rem 0; }
nav { margin-top: .8rem; }
nav a { margin-right: 1.1rem; color: #0a6e66; }
small, figcaption, .muted, .detail, .move, .log time { color: #4a5260; font-weight: 400; }
.result { margin-top: 1.2rem; padding: .8rem 1.1rem; border-left: 5px solid #222a38; background: #eceef2; }
.result strong { display: block; font-size: 1.45rem; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .2rem .55rem; border-bottom: 1px solid #c3c8d1; text-align: left; vertical-align: top; }
thead th { background: #d9dde5; }
tr, figure, .form { break-inside: avoid; }
.forces, .scores, .form table { table-layout: fixed; }
.forces tr > :nth-child(3) { width: 7rem; text-align: right; padding-right: 1.5rem; }
.scores tr > :first-child { width: 25%; }
.scores tr > :nth-child(2) { width: 6rem; font-weight: 700; }
.form table { margin-bottom: .6rem; font-size: .87rem; }
.form tr > * { padding: .08rem .3rem; border: 1px solid #c3c8d1; text-align: center; }
.form tr > :first-child { width: 12rem; text-align: left; }
.form tbody th { font-weight: 400; }
.form .total > * { background: #eceef2; font-weight: 700; }
figure { margin: 0; }
svg { display: block; width: 100%; }
.map > svg { border: 1px solid #9aa1ad; background: #f4f5f8; }
.map figcaption { margin-top: .4rem; }
.key { margin-right: 1.2rem; white-space: nowrap; }
.key svg { display: inline; width: 3rem; margin-right: .3rem; vertical-align: middle; }
.sheets { display: flex; flex-wrap: wrap; gap: 1.2rem; }
.sheets svg { overflow: visible; }
.sheets figure { max-width: 100%; }
.sheets figcaption { margin-bottom: .4rem; color: inherit; }
.sheets .record { width: 18.8rem; }
.sheets small { display: block; }
.sheets .unfolded { width: 100%; break-inside: auto; }
.unfolded svg { margin-bottom: .4rem; }
.log p { margin: .12rem 0; padding-left: 3.2rem; text-indent: -3.2rem; font-size: .9rem; }
.log time { display: inline-block; width: 3.2rem; text-indent: 0; }
.hit { color: #875000; }
.alert { color: #b3202c; font-weight: 700; }
.override { color: #6d2fae; font-weight: 700; }
#moves:not(:checked) ~ .log .move { display: none; }
@page { margin: 14mm; }
@media print {
  html { font-size: 12px; }
  body { max-width: none; padding: 0; font-size: 9.5pt; }
  nav, #moves, #moves + label { display: none; }
  .log { columns: 2; column-gap: 8mm; }
}
"""
