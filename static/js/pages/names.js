// Comparing players' names, as store/names.py does.

/** Returns a name without its case, width, spacing and invisible characters. */
export const nameKey = (name) =>
  name.replace(/\p{Cf}/gu, "").replace(/[\u115f\u1160\u2800\u3164\uffa0]/g, " ").normalize("NFKC")
    .toLowerCase().toUpperCase().replace(/\s+/g, " ").trim();
