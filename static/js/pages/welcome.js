// Keeps the welcome page up to date, as a phone arrives or the computer joins another network.

import { onUnknownChange } from "../phone/sender.js";

const POLL_EVERY = 2_000;

setInterval(() => document.hidden || onUnknownChange(), POLL_EVERY);
