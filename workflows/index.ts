export { screenCatalog } from "./screen-catalog.ts";
export { screenOnSchedule } from "./screen-on-schedule.ts";
export { screenSubject } from "./screen-subject.ts";
