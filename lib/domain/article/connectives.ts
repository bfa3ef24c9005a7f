import { EXCEPTION } from "#lib/domain/text/cues";

// These keep sentences together or apart, and change no verdict. A new exception right after a quote makes it stale.

const POINTS_BACK = new RegExp(
  [
    "^(?:this|that|these|those|it|its|they|their|such|then|so|thus|hence|therefore|also|instead|and|or|here|both|neither|either)\\b",
    "^(?:in (?:this|that|these|such|either|both|other|practice|addition|contrast)|for this reason|as a result|after(?:wards?| that)|(?:at|beyond) that|until then|by then|to do that|another|the (?:first|second|third) is|if (?:so|not|it|they|this|that)|to do (?:so|this)|doing so|the (?:same|former|latter|reason))\\b",
    "^(?:\\S+ ){1,4}(?:this|these|those|such|dies\\w*)\\b(?! (?:page|guide|article|document|policy|section))",
    "^[(（]",
    "^(?:dies\\w*|ebenso|zusätzlich|wenn nicht|(?:der|die|das) (?:erste|zweite|dritte) ist|dabei|dadurch|dafür|daher|damit|danach|dann|dazu|deshalb|außerdem|in diese[mr]|der grund|das (?:bedeutet|heißt))(?!\\p{L})",
    "^(?:cela|ceci|ces|cette|celui|esto|est[ae]s?|eso)(?!\\p{L})",
    "^(?:这|此|该|它|其|因此|所以|然后|同时|另外|在这|これ|それ|この|その|また)",
  ].join("|"),
  "iu",
);
const CONTRAST =
  /^(?:however|but|otherwise|even so|that said|jedoch|aber|allerdings|andernfalls|cependant|toutefois|sinon|sin embargo|de lo contrario)(?!\p{L})|^(?:但|不过|然而|否则|しかし)/iu;
const STARTS_WITH_EXCEPTION = new RegExp(`^(?:(?:the|one|an) (?:\\S+ )?(?=exception))?(?:${EXCEPTION.source})`, "iu");
const EXAMPLE =
  /^(?:for (?:example|instance)|(?:here['’]s|here is|as) an example|example:|e\.g\.|suppose|imagine|(?:let['’]s )?say (?:you|that|an?)|zum beispiel|beispielsweise|angenommen|par exemple|por ejemplo)(?!\p{L})|^(?:例如|比如|假设|例えば|たとえば)/iu;

/** Whether a sentence limits the one before it. */
export const opensException = (text: string): boolean =>
  CONTRAST.test(text) || STARTS_WITH_EXCEPTION.test(text) || (POINTS_BACK.test(text) && EXCEPTION.test(text));

/** Whether a sentence begins an example, which runs to the end of its paragraph. */
export const opensExample = (text: string): boolean => EXAMPLE.test(text);

/** Whether a sentence leans on the one before it. */
export const pointsBack = (text: string): boolean =>
  POINTS_BACK.test(text) || opensException(text) || opensExample(text);

export const endsInColon = (text: string): boolean => /[:：]$/.test(text);
