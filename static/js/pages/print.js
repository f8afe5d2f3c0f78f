// The Print button of a page for paper.

import { byId } from "../phone/page.js";

byId("print").addEventListener("click", () => print());
