// Labels, numbers and tables as LaTeX that plain pdflatex compiles, with no package or extra font.

import { formatLong } from "./numbers.js";

/** @import { Rows } from "./spreadsheet.js" */

/** From pairs such as "α alpha", between spaces. @param {string} text */
function table(text) {
  const words = text.trim().split(/\s+/);
  return new Map(words.flatMap((word, at) => (at % 2 ? [] : [[word, words[at + 1]]])));
}

const TEXT = table(String.raw`
  \ \ensuremath{\backslash}  ~ \~{}  ^ \^{}  < \textless{}  > \textgreater{}  | \ensuremath{|}
  { \ensuremath{\lbrace}  } \ensuremath{\rbrace}  $ {\char36}  & \&  # \#  % \%  _ \_  [ {[}  * {*}
  " \texttt{\char34}  ' {'}  ${"` {`}"}  ‘ ${"{`}"}  ’ {'}  “ ${"{``}"}  ” {''}  – {--}  — {---}
  … \dots{}  ¡ \textexclamdown{}  ¿ \textquestiondown{}  ß \ss{}  æ \ae{}  Æ \AE{}  œ \oe{}
  Œ \OE{}  ø \o{}  Ø \O{}  ł \l{}  Ł \L{}  ı \i{}
  Α A  Β B  Ε E  Ζ Z  Η H  Ι I  Κ K  Μ M  Ν N  Ο O  Ρ P  Τ T  Χ X
`);

const MATH = table(String.raw`
  α \alpha  β \beta  γ \gamma  δ \delta  ε \varepsilon  ϵ \epsilon  ζ \zeta  η \eta  θ \theta
  ϑ \vartheta  ι \iota  κ \kappa  λ \lambda  μ \mu  ν \nu  ξ \xi  ο o  π \pi  ρ \rho  σ \sigma
  ς \varsigma  τ \tau  υ \upsilon  φ \varphi  ϕ \phi  χ \chi  ψ \psi  ω \omega  Γ \Gamma  Δ \Delta
  Θ \Theta  Λ \Lambda  Ξ \Xi  Π \Pi  Σ \Sigma  Υ \Upsilon  Φ \Phi  Ψ \Psi  Ω \Omega
  ∧ \wedge  ∨ \vee  ¬ \neg  ⊕ \oplus  ⊗ \otimes  ⊙ \odot  ⊻ \underline{\vee}  ⊼ \overline{\wedge}
  ⊽ \overline{\vee}  ⊤ \top  ⊥ \bot  ⊢ \vdash  ⊨ \models  ∀ \forall  ∃ \exists  → \rightarrow
  ← \leftarrow  ↔ \leftrightarrow  ↑ \uparrow  ↓ \downarrow  ⇒ \Rightarrow  ⇐ \Leftarrow
  ⇔ \Leftrightarrow  ↦ \mapsto  ≡ \equiv  ≠ \neq  ≈ \approx  ∼ \sim  ≤ \leq  ≥ \geq  ∝ \propto
  ∈ \in  ∉ \notin  ⊂ \subset  ⊃ \supset  ⊆ \subseteq  ⊇ \supseteq  ∩ \cap  ∪ \cup  ∅ \emptyset
  − -  ± \pm  × \times  ÷ \div  · \cdot  ⋅ \cdot  ∘ \circ  • \bullet  ∗ \ast  √ \surd  ∑ \Sigma
  ∏ \Pi  ∆ \Delta  ∫ \smallint  ∂ \partial  ∇ \nabla  ∞ \infty  ℓ \ell  ′ {}'  ° {}^\circ  ⁄ /
  £ \mathsterling  § \mathsection  † \dagger
`);

// By combining character. The default fonts have no ogonek, so a cedilla stands for it.
const ACCENTS = table(`
  \u0300 \`  \u0301 '  \u0302 ^  \u0303 ~  \u0304 =  \u0305 =  \u0306 u  \u0307 .  \u0308 "
  \u030a r  \u030b H  \u030c v  \u0323 d  \u0326 c  \u0327 c  \u0328 c  \u0331 b
`);
const UNDER = "dcb";
// A text accent sits only on a bare letter, so these go on Greek and on one another.
const MATH_ACCENTS = table(`
  \` grave  ' acute  ^ hat  ~ tilde  = bar  u breve  . dot  " ddot  r mathring  H ddot  v check
`);

const ROMAN = table(`
  а a  б b  в v  г g  ґ g  д d  е e  ё yo  є ye  ж zh  з z  и i  і i  ї yi  й j  к k  л l  м m  н n
  о o  п p  р r  с s  т t  у u  ф f  х kh  ц ts  ч ch  ш sh  щ shch  ъ ''  ы y  ь '  э e  ю yu  я ya
`);

// Text that only some documents can set is given twice, and these choose.
const MACROS = {
  "\\unicodeor": String.raw`\ifdefined\Umathcode#1\else#2\fi`,
  "\\cyrillicor": String.raw`\ifcsname\csname f@encoding\endcsname\string\cyra\endcsname#1\else\ifdefined\Umathcode#1\else#2\fi\fi`,
};

const RUNS =
  /(?<sub>[₀-₎ₐ-ₜᵢ-ᵪⱼ]+)|(?<sup>[⁰-ⁿ¹²³ʰʲʳʷʸˡˢˣᴬ-ᵡᶜᶠᶻ]+)|(?<cyrillic>[а-яёєіїґА-ЯЁЄІЇҐ]+)|\P{M}\p{M}*|\p{M}+/gu;

/** @param {string} text @returns {string} */
export function latexText(text) {
  const plain = text
    .toWellFormed()
    .normalize("NFC")
    .replace(/[\s\p{Cc}]+/gu, " ");
  const parts = [...plain.matchAll(RUNS)].map(({ 0: run, groups = {} }) => {
    if (groups.sub || groups.sup) {
      const command = groups.sub ? "textsubscript" : "textsuperscript";
      const inner = [...run.normalize("NFKC")].map(letterOf).join("");
      return `\\${command}{${inner}}`;
    }
    return groups.cyrillic ? `\\cyrillicor{${run}}{${romanised(run)}}` : letterOf(run);
  });
  // Two hyphens would become a dash.
  return parts.join("").replace(/(?<=^|[^{-])-{2,}/g, (hyphens) => [...hyphens].join("{}"));
}

/** @param {string} word */
function romanised(word) {
  const letters = [...word].map((letter) => {
    const roman = ROMAN.get(letter.toLowerCase()) ?? "";
    return ROMAN.has(letter) ? roman : roman[0].toUpperCase() + roman.slice(1);
  });
  return letters.join("");
}

/** @param {string} letter With its combining marks. */
function letterOf(letter) {
  const known = symbolOf(letter) ?? accented(letter);
  if (known) return known;
  // Such as ﬁ, ℝ and a full-width Ａ.
  const simpler = [...letter.normalize("NFKC")].map(symbolOf);
  if (simpler.every(Boolean)) return simpler.join("");
  const codes = [...letter].map((one) => one.codePointAt(0)?.toString(16).toUpperCase());
  const spelt = codes.map((code) => `U+${code?.padStart(4, "0")}`).join(" ");
  // A mark may sit on one of TeX's own characters, which must stay escaped.
  const safe = letter.replace(/^[ -~]/, (base) => symbolOf(base) ?? "");
  return `\\unicodeor{${safe}}{[${spelt}]}`;
}

/** @param {string} character */
function symbolOf(character) {
  const math = MATH.get(character);
  if (math) return `\\ensuremath{${math}}`;
  return TEXT.get(character) ?? (/^[ -~]$/.test(character) ? character : undefined);
}

/** @param {string} letter */
function accented(letter) {
  const [base, ...marks] = letter.normalize("NFD");
  const accents = marks.flatMap((mark) => ACCENTS.get(mark) ?? []);
  const symbol = /\p{L}/u.test(base) && symbolOf(base);
  if (!symbol || accents.length < marks.length) return undefined;
  const over = accents.filter((accent) => !UNDER.includes(accent));
  const under = accents.filter((accent) => UNDER.includes(accent));
  /** @type {(inner: string, commands: (string | undefined)[]) => string} */
  const wrapped = (inner, commands) =>
    commands.reduce((/** @type {string} */ all, command) => `\\${command}{${all}}`, inner);
  const bare = over.length > 0 && /[ij]/.test(base) ? `\\${base}` : symbol;
  if (over.length < (MATH.has(base) ? 1 : 2)) return wrapped(bare, [...over, ...under]);
  const inMath = [...over.map((accent) => MATH_ACCENTS.get(accent)), "ensuremath"];
  return wrapped(MATH.get(base) ?? `\\textnormal{${bare}}`, [...inMath, ...under]);
}

/** Begins with the definitions that its labels need, if any. @param {string} latex */
export function withMacros(latex) {
  const needed = Object.entries(MACROS).filter(([name]) => latex.includes(`${name}{`));
  return needed.map(([name, body]) => `\\providecommand{${name}}[2]{${body}}\n`).join("") + latex;
}

/** @param {number} value */
export function latexNumber(value) {
  return latexDigits(formatLong(value));
}

/** @param {string} text A number as the page shows it. */
export function latexDigits(text) {
  return text.replaceAll("−", "-").replace(/e(.*)/, " \\times 10^{$1}");
}

/** @param {Rows} rows */
export function toLatex(rows) {
  const [header, ...body] = rows.map((row) => {
    const cells = row.map((cell) =>
      typeof cell === "number" ? `$${latexNumber(cell)}$` : latexText(cell),
    );
    return `${cells.join(" & ")} \\\\`;
  });
  const columns = "r".repeat(rows[0].length);
  const lines = [`\\begin{tabular}{${columns}}`, header, "\\hline", ...body, "\\end{tabular}\n"];
  return withMacros(lines.join("\n"));
}
