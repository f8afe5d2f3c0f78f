// The page with the picture of a result.

import { offerAsPng } from "./png.js";

offerAsPng(document.getElementById("picture").src);
