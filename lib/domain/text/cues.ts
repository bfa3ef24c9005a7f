/** Words that mark a negation, a condition, an exception or how strongly a thing is said. They only say where to look. */

const LETTER = "[\\p{sc=Latin}\\p{sc=Cyrillic}]";
const cue = (spaced: string, unspaced: string): RegExp =>
  new RegExp(`(?<!${LETTER})(?:${spaced})(?!${LETTER})|${unspaced}`, "iu");

export const NEGATION = cue(
  "not(?! only| just)|no(?! later| more than| matter)|never|cannot|none|neither|nothing|nobody|nicht(?! nur)|kein\\w*|nie|niemals|pas|jamais|nunca|não",
  "n['’]t\\b|不|没|無|无|ません|ない",
);

export const CONDITION = cue(
  "if|when|whenever|unless|until|once|only|provided that|(?:as|so) long as|in case|in the event|wenn|falls|sofern|nur|si|à moins que",
  "如果|除非|場合",
);

/** Said of another rule, where "unless" and "except" limit their own sentence. */
const EXEMPTS =
  "exceptions?|exempt\\w*|(?:does|do|will)(?: not|n['’]t) apply|only appl(?:ies|y)|appl(?:ies|y) only|(?:gilt|gelten) (?:nicht|nur)|Ausnahme|ne s['’]applique pas|no se aplica";
const EXEMPTS_UNSPACED = "例外|不适用|適用されません";

export const EXEMPTION = cue(EXEMPTS, EXEMPTS_UNSPACED);

export const EXCEPTION = cue(
  `except|unless|excluding|other than|außer|ausgenommen|sauf|à moins que|salvo|excepto|${EXEMPTS}`,
  `除非|除了|を除|ただし|${EXEMPTS_UNSPACED}`,
);

export const OBLIGATION = cue("must|required|mandatory|muss|müssen|zwingend|doit|debe", "必须|なければ");

export const HEDGE = cue(
  "may|might|could|should|recommend\\w*|consider|usually|typically|sollten?|könnten?|empf\\w+",
  "可能|应该|建议|通常|大约|かもしれ|推奨",
);

export const ABSOLUTE = cue(
  "always|guarantee[ds]?|certain(?:ly| to)|without exception|in (?:all|any|every) cases?|immer|stets|garantiert|in jedem Fall|auf jeden Fall|toujours|siempre",
  "总是|始终|一定|必定|保证|必ず|常に",
);

export const allCues = (list: RegExp, text: string): string[] => text.match(new RegExp(list, "giu")) ?? [];
