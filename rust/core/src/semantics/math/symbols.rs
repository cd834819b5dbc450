//! TeX's names for the characters and functions of MathML.

/// The TeX for a character that is special, or better known by its command. TeX engines read the rest as they are.
#[rustfmt::skip]
pub(super) fn command(c: char) -> Option<&'static str> {
    Some(match c {
        '{' => r"\{", '}' => r"\}", '#' => r"\#", '$' => r"\$", '%' => r"\%", '&' => r"\&", '_' => r"\_",
        '\\' => r"\backslash", '^' => r"\hat{}", '~' | '∼' => r"\sim",
        '−' | '–' => "-", '∗' => "*", '′' => "'", '″' => "''", '∣' => "|", '\u{2061}'..='\u{2064}' | '\u{200b}' => "",
        'α' => r"\alpha", 'β' => r"\beta", 'γ' => r"\gamma", 'δ' => r"\delta", 'ϵ' => r"\epsilon",
        'ε' => r"\varepsilon", 'ζ' => r"\zeta", 'η' => r"\eta", 'θ' => r"\theta", 'ϑ' => r"\vartheta", 'ι' => r"\iota",
        'κ' => r"\kappa", 'λ' => r"\lambda", 'μ' | 'µ' => r"\mu", 'ν' => r"\nu", 'ξ' => r"\xi", 'π' => r"\pi",
        'ρ' => r"\rho", 'σ' => r"\sigma", 'τ' => r"\tau", 'υ' => r"\upsilon", 'ϕ' => r"\phi", 'φ' => r"\varphi",
        'χ' => r"\chi", 'ψ' => r"\psi", 'ω' => r"\omega", 'Γ' => r"\Gamma", 'Δ' => r"\Delta", 'Θ' => r"\Theta",
        'Λ' => r"\Lambda", 'Ξ' => r"\Xi", 'Π' => r"\Pi", 'Σ' => r"\Sigma", 'Φ' => r"\Phi", 'Ψ' => r"\Psi",
        'Ω' => r"\Omega",
        '±' => r"\pm", '∓' => r"\mp", '×' => r"\times", '÷' => r"\div", '⋅' | '·' => r"\cdot", '∘' => r"\circ",
        '⊕' => r"\oplus", '⊗' => r"\otimes", '∩' => r"\cap", '∪' => r"\cup", '∧' => r"\wedge", '∨' => r"\vee",
        '∖' => r"\setminus", '¬' => r"\neg",
        '≤' => r"\leq", '≥' => r"\geq", '≠' => r"\neq", '≈' => r"\approx", '≡' => r"\equiv", '≅' => r"\cong",
        '≃' => r"\simeq", '∝' => r"\propto", '≪' => r"\ll", '≫' => r"\gg", '∈' => r"\in", '∉' => r"\notin",
        '⊂' => r"\subset", '⊃' => r"\supset", '⊆' => r"\subseteq", '⊇' => r"\supseteq", '⊥' => r"\perp",
        '→' => r"\to", '←' => r"\leftarrow", '↔' => r"\leftrightarrow", '⇒' => r"\Rightarrow", '⇐' => r"\Leftarrow",
        '⇔' => r"\Leftrightarrow", '↦' => r"\mapsto",
        '∑' => r"\sum", '∏' => r"\prod", '∫' => r"\int", '∬' => r"\iint", '∮' => r"\oint", '⋃' => r"\bigcup",
        '⋂' => r"\bigcap",
        '∞' => r"\infty", '∂' => r"\partial", '∇' => r"\nabla", '∀' => r"\forall", '∃' => r"\exists",
        '∅' => r"\emptyset", 'ℏ' => r"\hbar", 'ℓ' => r"\ell", '…' => r"\ldots", '⋯' => r"\cdots", '⋮' => r"\vdots",
        '⋱' => r"\ddots", 'ℕ' => r"\mathbb{N}", 'ℤ' => r"\mathbb{Z}", 'ℚ' => r"\mathbb{Q}", 'ℝ' => r"\mathbb{R}",
        'ℂ' => r"\mathbb{C}", 'ⅆ' => "d", 'ⅇ' => "e", 'ⅈ' => "i",
        '⟨' => r"\langle", '⟩' => r"\rangle", '⌊' => r"\lfloor", '⌋' => r"\rfloor", '⌈' => r"\lceil", '⌉' => r"\rceil",
        '‖' | '∥' => r"\|",
        _ => return None,
    })
}

/// The plain letter for one of Unicode's mathematical italics, which is how TeX sets a letter anyway.
pub(super) fn upright(c: char) -> char {
    let shifted = |first: char, to: char| char::from_u32(c as u32 - first as u32 + to as u32).unwrap_or(c);
    match c {
        '𝐴'..='𝑍' => shifted('𝐴', 'A'),
        '𝑎'..='𝑧' => shifted('𝑎', 'a'),
        '𝛼'..='𝜔' => shifted('𝛼', 'α'),
        'ℎ' => 'h',
        '𝜕' => '∂',
        _ => c,
    }
}

/// The command that sets this mark over or under its base.
pub(super) fn accent(mark: &str, is_over: bool) -> Option<&'static str> {
    Some(match (mark, is_over) {
        ("^" | "ˆ" | "\u{302}", true) => r"\hat",
        ("~" | "˜" | "\u{303}", true) => r"\tilde",
        ("¯" | "‾" | "―" | "–" | "_" | "ˉ" | "\u{304}" | "\u{305}", true) => r"\overline",
        ("→" | "\u{20d7}", true) => r"\vec",
        ("˙" | "." | "\u{307}", true) => r"\dot",
        ("¨" | "\u{308}", true) => r"\ddot",
        ("⏞", true) => r"\overbrace",
        ("⏟", false) => r"\underbrace",
        ("_" | "¯" | "‾" | "―" | "–" | "\u{332}", false) => r"\underline",
        _ => return None,
    })
}

/// The command for a `mathvariant`.
pub(super) fn font(variant: &str) -> Option<&'static str> {
    Some(match variant {
        "bold" => r"\mathbf",
        "bold-italic" => r"\boldsymbol",
        "double-struck" => r"\mathbb",
        "fraktur" => r"\mathfrak",
        "monospace" => r"\mathtt",
        "sans-serif" => r"\mathsf",
        "script" => r"\mathcal",
        _ => return None,
    })
}

/// Whether TeX has a command of this name for a function.
pub(super) fn is_function(name: &str) -> bool {
    const FUNCTIONS: [&str; 20] = [
        "arccos", "arcsin", "arctan", "arg", "cos", "cosh", "cot", "csc", "deg", "dim", "exp", "ker", "lg", "ln",
        "log", "sec", "sin", "sinh", "tan", "tanh",
    ];
    FUNCTIONS.contains(&name) || takes_limits(name)
}

/// Whether what stands under and over this operator is written as its subscript and superscript.
pub(super) fn takes_limits(operator: &str) -> bool {
    matches!(operator, "∑" | "∏" | "∫" | "∬" | "∮" | "⋃" | "⋂" | "lim" | "max" | "min" | "sup" | "inf" | "det" | "gcd")
}
