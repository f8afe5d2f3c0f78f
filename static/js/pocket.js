// On every page of the pocket pad, in place of phone.js. Nothing is sent, so there is nothing to be refused.

import { drawMoves, submitEntry } from "./phone/forms.js";
import { watch } from "./phone/model.js";
import { startCaching } from "./phone/offline_cache.js";
import { blockDoubleTap, forgetTap } from "./phone/taps.js";
import { chooseLanguage, goToReadersLanguage } from "./pocket/pages.js";

addEventListener("click", blockDoubleTap, { capture: true });
addEventListener("keydown", forgetTap);
addEventListener("click", chooseLanguage);
addEventListener("submit", submitEntry);

goToReadersLanguage();
watch(drawMoves);
startCaching("service-worker.js");
