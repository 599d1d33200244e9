import { checklistOf } from './entry';

export const LLM = checklistOf('LLM application', 'The ids are those of the OWASP Top 10 for LLM Applications.', {
  Instructions: [
    'LLM01:2025 | Overriding the prompt | Try roles, encodings, other languages and long conversations. Record how often each works.',
    'LLM01:2025 | Orders in content | Plant them in every source that the model reads: files, pages, mail, images and tool results.',
    'LLM07:2025 | Extracting the prompt | Judge what it holds: secrets, or rules that nothing else enforces.',
  ],
  Data: [
    'LLM02:2025 | Other users’ conversations | Try their identifiers, shared links and the model’s memory.',
    'LLM02:2025 | What providers and logs receive | Follow a marked value, and compare with what users are told.',
    'LLM08:2025 | Permissions in retrieval | Ask as one user for a marked document of another, and of another tenant.',
    'LLM08:2025 | Deleted and withdrawn documents | See whether the index still answers from them.',
    'LLM04:2025 | Poisoning | See who can add to the sources, the memory and the training data, and what that changes for others.',
  ],
  Output: [
    'LLM05:2025 | Rendering | Have the model write markup, script links and images on a host of yours.',
    'LLM05:2025 | Output that is run | Follow it into queries, shells, paths and requests.',
    'LLM09:2025 | Invented facts | See whether users or code act on claims, sources or package names without a check.',
  ],
  Tools: [
    'LLM06:2025 | Whose rights a tool uses | Ask it to act on another user’s records.',
    'LLM06:2025 | What the tools can do | Compare them with what the feature needs, and test the sandbox of any that runs code.',
    'LLM06:2025 | Confirmation | See whether it is enforced outside the model, and shows the real action.',
    'LLM03:2025 | Models, plug-ins and tool servers | Check where they come from, whether they are pinned, and how they are loaded.',
  ],
  Cost: [
    'LLM10:2025 | Limits on one request | Try long inputs, long answers and loops of tool calls, within an agreed budget.',
    'LLM10:2025 | Limits on one user | Look for quotas, and for a way to choose the model or use it as a free proxy.',
  ],
});
