import { arrangeReportFlow } from './arrange-report';
import { editImageFlow } from './edit-image';
import { importReportTypeFlow } from './import-report-type';
import { importScanFlow } from './import-scan';
import { offerStartersFlow } from './offer-starters';
import { promoteFlow } from './promote-observations';
import { writeFindingFlow } from './write-finding';
import { writeTogetherFlow } from './write-together';
import { writeUpFlow } from './write-up';

export default [
  offerStartersFlow,
  writeUpFlow,
  importReportTypeFlow,
  arrangeReportFlow,
  editImageFlow,
  importScanFlow,
  promoteFlow,
  writeFindingFlow,
  writeTogetherFlow,
];
