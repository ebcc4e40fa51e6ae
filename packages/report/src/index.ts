export { renderPage, type Block, type Chart, type Page, type Point } from './document.ts';
export { sweepPage } from './sweep-page.ts';
export { limitsTable } from './tables.ts';
export { changesTable, describeProfile, profilePage, timingsTable } from './profile-page.ts';
export { auditPage, auditSections, describeAudit } from './audit-page.ts';
