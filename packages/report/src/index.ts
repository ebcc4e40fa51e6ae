export { renderPage, type Block, type Chart, type Page, type Point } from './document.ts';
export { contactSheet } from './contact-sheet.ts';
export { sweepPage } from './sweep-page.ts';
export { conditionsTable, otherLimitsTable, pathsTable } from './condition-tables.ts';
export { classesTable, featuredModel, subgroupsTable } from './verdict-tables.ts';
export { binsTable, limitsTable, recognisersTable } from './tables.ts';
export { changesTable, describeProfile, profilePage, timingsTable } from './profile-page.ts';
export { auditPage, auditSections, describeAudit } from './audit-page.ts';
export { corpusTables, experimentTable, paperPage, type PaperRecord } from './paper-page.ts';
