import { eq } from 'drizzle-orm';
import { defineScope } from '../platform/scope';
import { savedViews } from '../schema/views';

export const viewScope = defineScope('view', savedViews, (actor) => eq(savedViews.userId, actor.userId));
