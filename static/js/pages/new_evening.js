// An evening's games are dated by the wall of the room that it is in.

document.querySelector("[name=time_zone]").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
