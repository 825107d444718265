/** Whether this is the static site, whose workshop runs in the browser, and not the page of a program. */
export const IS_SITE = import.meta.env.MODE === "site";
