/** For each resource: who is shown which fields, beside `id`, `createdAt`, `version` and `can`. */
export const SHOWN: Record<string, Record<string, string>> = {
  actionItems: {
    'admin manager engineer customers': `
      assessmentId assessment projectId customerId customer title details side ownerId owner shared dueOn overdue
      completed completedAt completedBy createdBy`,
  },
  activities: {
    'admin manager sales engineer vendors customers': 'event subject by fields',
  },
  aiCalls: {
    admin: 'task user customerId customer recordId model outcome inputTokens outputTokens isEstimate',
  },
  aiConsents: {
    admin: 'customerId customer host user basis',
  },
  alerts: {
    'staff vendors customers': 'kind findingId finding project read',
  },
  assessments: {
    'staff vendors customers': `
      name number stage customerId customer projectId project startsOn endsOn deliveredAt authorized onHold
      checklist customerArchived`,
    'admin manager engineer proofreader customers': `
      authorization signatures signatures.startsOn signatures.endsOn signatures.signerName signatures.signedAt
      signatures.url signatures.paperSignedOn signatures.paperUrl unauthorizedAssetIds hold cancelReason
      credentialCount openActionItems statusUpdateCount engineers sourceAddresses services services.days
      services.answers`,
    'admin manager engineer proofreader': `
      language reportTypeId reportType proofreaderId proofreader proofreadingDueAt submittedById submittedBy
      executiveSummary scope methodology limitations findingCount rejectionReason correctionReason late onLeave
      unbilled endsAtNoon`,
  },
  assets: {
    'admin manager engineer customers': `
      customerId customer type name address environment criticality owner tags aliases retired projects
      openFindings lastTestedOn`,
  },
  auditEntries: {
    admin: 'sequence action actorId actor recordId about formerNames customerId customer fields ip',
  },
  bookings: {
    'admin manager engineer': `
      userId user kind startsOn endsOn assessmentId assessment customer isHalfDay heldFor clashes`,
  },
  chats: {
    'admin manager sales engineer vendors customers': `
      name status customerId projectId project company startedBy partners endedAt transcript`,
  },
  checklists: {
    'admin manager engineer': `
      name credit steps steps.code steps.group steps.title steps.guidance steps.level stepCount`,
  },
  clauses: {
    'admin sales vendors': 'name kind text isDefault active vendorId edition',
  },
  comments: {
    'admin manager engineer customers': 'author text internal',
  },
  contacts: {
    'admin manager sales engineer vendors customers': `
      purposes name jobTitle email phone customerId customer vendorId vendor`,
  },
  costRates: {
    admin: 'userId startsOn currency dayCost user',
  },
  credentials: {
    'admin manager engineer customers': 'assessmentId label createdBy views views.at',
  },
  customers: {
    'admin manager sales engineer vendors customers': `
      name industry language status vendorId vendor isDirect website contactName contactEmail contactPhone projectCount
      assessmentCount`,
    'admin manager sales vendors customer-admin': `
      address legalName taxId billingEmail shareResults aiAllowed quoteCount subscriptionCount userCount`,
    'admin manager sales vendors': 'externalReference',
  },
  deletions: {
    admin: 'name accountType deletedBy purgeOn',
  },
  deliveries: {
    'admin customer-admin': 'integrationId event subject findingId status attempts problem dueAt deliveredAt',
  },
  documents: {
    'admin manager engineer customers': `
      assessmentId name format status progress error size sha256 url edition superseded warnings variant createdBy
      checkPath revokedAt`,
  },
  entries: {
    'admin manager engineer': 'on hours userId user assessmentId assessment customer',
  },
  findingFields: {
    'admin manager engineer proofreader vendors customers': `
      key label type choices choices.value choices.label builtIn help required internal retired order`,
  },
  findings: {
    'admin manager engineer proofreader vendors customers': `
      reference number title severity severityReason cvssVector cvssScore category cwe otherCwes custom description
      impact evidence remediation references status customerId customer projectId project locations
      locations.assetId locations.asset locations.place locations.status locations.published publishedAt dueOn
      overdue urgency acceptedUntil assigneeId assignee`,
    'admin manager engineer proofreader': 'internalNotes writing hasUnpublishedChanges assessmentId assessment',
  },
  findingTemplates: {
    'admin manager engineer proofreader': `
      title severity cvssVector cvssScore category cwe otherCwes custom description impact evidence remediation
      references tags scannerRules stepCodes language translations`,
  },
  imports: {
    admin: `
      name status error format summary preview progress skipped left left.recordId left.reason customerId customer
      projects createdBy`,
  },
  instalments: {
    'admin sales vendors': `
      customerName quoteName termStartsOn termEndsOn currency orderId position reference name services kind state
      reason subscriptionStatus amount tax netAmount netTax amountDue dueOn invoicedOn invoiceNumber paidOn`,
    'admin sales': 'billTo billingAddress billingEmail taxId sellerId purchaseOrder',
  },
  keptDocuments: {
    admin: 'kind name customerName signerName signedAt targets url paperUrl',
  },
  logEntries: {
    'admin manager engineer': `
      at source target command summary technique leftBehind isCleanedUp isPrinted kind warning assessmentId userId
      user`,
  },
  notes: {
    'admin manager engineer': `
      title text parentId assetIds stepIds assessmentId assessment customer assets steps createdBy`,
  },
  observations: {
    'admin manager engineer': `
      scanId projectId ruleId title severity host place inScope change status findingId description remediation
      evidence request response references cvssVector cwe`,
  },
  orders: {
    'admin sales vendors': `
      customerName quoteName termStartsOn termEndsOn currency soldOn month name bought resold margin credited
      netBought netResold netMargin subscriptionStatus invoicedOn`,
    'admin sales': `
      billTo billingAddress billingEmail taxId sellerId customerId subscriptionId invoiced purchaseOrder tax
      amountDue`,
  },
  passages: {
    'admin manager engineer proofreader': 'title text',
  },
  pins: {
    'admin manager engineer proofreader': `
      assessmentId findingId field quote passage text author byModel resolved replies replies.author replies.text
      replies.createdAt`,
  },
  plans: {
    'admin sales vendors': 'name termMonths assessmentsPerTerm discount active order',
  },
  projects: {
    'admin manager sales engineer vendors customers': `
      name type customerId customer stage startsOn endsOn currentAssessmentId checklist assessmentCount
      openFindings`,
    'admin manager engineer customers': 'services services.answers team team.endsOn team.hasLeft',
  },
  questions: {
    'admin manager sales vendors': `
      serviceId text help type required daysPerUnit choices choices.value choices.label choices.days order`,
  },
  quotes: {
    'admin manager sales vendors customer-admin': `
      name number revision kind status customerId customer sellerId seller isDirect planId plan termMonths services
      lines lines.serviceId lines.projectId lines.answers lines.days lines.assessmentsPerTerm lines.bundle
      lines.recurs validUntil sentAt answeredAt answeredByName recordedByName declineReason withdrawReason omits
      customerArchived forSubscriptionId subscriptionId`,
    'admin sales vendors customer-admin': `
      lines.price notes deliverables assumptions schedule schedule.due schedule.percent legalTerms changeRequest
      signerEmail signerAddress signedSha256 purchaseOrder currency subtotal taxRate tax total`,
    'admin sales vendors': `
      lines.baseDays lines.dayRate lines.override lines.discount lines.listPrice lines.wholesalePrice
      lines.resalePrice lines.hasOwnResale legalTermsId canBeMailed discount terms listTotal wholesaleTotal margin
      gaps`,
  },
  reportDesigns: {
    admin: 'name isDefault vendorId vendor look artwork letterhead template',
  },
  reportFonts: {
    admin: 'family face name',
  },
  reports: {
    'admin manager engineer proofreader vendors customers': `
      assessmentId name format status progress error size sha256 url edition superseded kind`,
    'admin manager engineer proofreader': 'warnings uploaded createdBy review',
  },
  reportTypes: {
    'admin manager engineer proofreader': 'name isDefault designId design services look',
  },
  requests: {
    'admin manager sales vendors customer-admin': `
      name status customerId customer lines lines.serviceId lines.answers targets earliestOn latestOn note askedBy
      email closeReason isWithSeller round quote`,
  },
  retests: {
    'admin manager engineer customers': `
      findingId finding severity projectId project customer status note requestedBy engineerId engineer dueOn
      overdue hasCredentials recordedAt evidence locations locations.result locations.evidence`,
  },
  scans: {
    'admin manager engineer': `
      name status error format summary changes progress columns columns.header columns.sample mapping
      unclearSeverities runAt scannedAt size customerId customer projectId project createdById createdBy finishedAt`,
  },
  services: {
    'admin manager sales vendors': `
      name category description methodology reportTypeId checklistId baseDays active order`,
    'admin sales vendors': 'dayRates',
  },
  statusUpdates: {
    'admin manager engineer vendors customers': `
      assessmentId assessment projectId title summary status endedAt createdBy findings findings.reference
      findings.title findings.severity findings.details`,
    'admin manager engineer': 'findings.writing',
  },
  steps: {
    'admin manager engineer customers': 'assessmentId position section code text state note settledAt settledBy',
    'admin manager engineer': 'guidance ownerId owner results findings findings.reference',
  },
  subscriptions: {
    'admin manager sales vendors customer-admin': `
      name status customerId customer sellerId seller quoteId planId plan startsOn endsOn cancelledOn renewsId
      renewedById projects lines lines.projectId lines.project lines.days lines.assessmentsPerTerm
      lines.assessmentsUsed lines.assessmentsBooked lines.assessmentsCancelled lines.assessmentsLeft`,
    'admin sales vendors customer-admin': 'lines.price currency purchaseOrder total',
    'admin sales vendors': 'lines.wholesalePrice wholesaleTotal taxRate cancelReason invoicedOn',
  },
  uploads: {
    'admin manager engineer proofreader vendors customers': `
      assessmentId name contentType size shared url createdById createdBy`,
    'admin manager engineer proofreader': 'published',
  },
  users: {
    'admin manager sales vendor-admin customer-admin': `
      name email pictureUrl accountType roles status isLockedDown confirmed vendorId customerId company invitedById
      invitedBy endsOn lastSignInAt`,
  },
  vendors: {
    'admin manager sales vendors': 'name isHouse',
    'admin sales vendors': `
      contactName contactEmail contactPhone address website legalName taxId billingEmail wholesaleDiscount
      defaultMarkup customerCount quoteCount userCount`,
  },
  views: {
    'staff vendors customers': 'list name query columns shared user',
  },
  words: {
    'admin manager engineer proofreader': 'word',
  },
};

const GROUPS: Record<string, string[]> = {
  staff: ['admin', 'manager', 'sales', 'engineer', 'proofreader'],
  vendors: ['vendor-admin', 'vendor-member'],
  customers: ['customer-admin', 'customer-member'],
};
const words = (text: string) => text.trim().split(/\s+/);

export const fieldsShownTo = (plural: string, role: string) =>
  Object.entries(SHOWN[plural] ?? {}).flatMap(([audience, fields]) =>
    words(audience).some((each) => each === role || GROUPS[each]?.includes(role)) ? words(fields) : [],
  );
