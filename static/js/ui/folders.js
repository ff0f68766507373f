// The files in a drop, including those inside folders.

/**
 * It must be called during the event, after which the browser empties the transfer.
 * @param {DataTransfer} transfer
 * @returns {Promise<File[]> | null} Each named by its path; null if no folder was dropped.
 */
export function filesInFolders({ items }) {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.some(({ isDirectory }) => isDirectory) ? filesOf(entries) : null;
}

/** @param {FileSystemEntry[]} entries @returns {Promise<File[]>} */
async function filesOf(entries) {
  const found = entries.map(async (entry) => {
    if (entry.isDirectory) {
      return filesOf(await childrenOf(/** @type {FileSystemDirectoryEntry} */ (entry)));
    }
    /** @type {File} */
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [new File([file], entry.fullPath.slice(1))];
  });
  return (await Promise.all(found)).flat();
}

/** A reader gives them a hundred at a time. @param {FileSystemDirectoryEntry} folder */
async function childrenOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const children = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const more = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (more.length === 0) return children;
    children.push(...more);
  }
}
