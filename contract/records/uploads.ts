import { defineRecords } from '../resource/records';
import { ROLES } from '../roles';
import { StaffUpload, Upload } from '../schemas/files';

export const UPLOAD_READERS = ROLES.filter((role) => role !== 'sales');

export const uploadRecords = defineRecords('uploads', {
  readers: UPLOAD_READERS,
  views: [Upload, StaffUpload],
  under: ['assessments'],
  only: 'nested lists',
  search: ['name'],
  filters: ['shared'],
  sort: ['-createdAt', 'name', 'size'],
});

declare module '../api' {
  interface Declared {
    uploadRecords: typeof uploadRecords.calls;
  }
}
