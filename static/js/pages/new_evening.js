// Fills in this browser's time zone, in which the evening's games will be dated.

document.querySelector("[name=time_zone]").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
