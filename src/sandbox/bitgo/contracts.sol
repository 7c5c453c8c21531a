// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

// After a change, run: npm run contracts

/// A wallet that pays when one signer submits what another has signed. It takes the operation
/// hashes that BitGo's SDK signs, and logs what BitGo's wallets log.
contract MultisigWallet {
    event Deposited(address from, uint256 value, bytes data);
    event Transacted(
        address msgSender,
        address otherSigner,
        bytes32 operation,
        address toAddress,
        uint256 value,
        bytes data
    );

    // The sandbox installs the code and writes these two slots, so there is no constructor.
    address private user;
    address private cosigner;
    mapping(uint256 => bool) private used;

    receive() external payable {
        emit Deposited(msg.sender, msg.value, "");
    }

    function sendMultiSig(
        address to,
        uint256 value,
        bytes calldata data,
        uint256 expiry,
        uint256 sequence,
        bytes calldata signature
    ) external {
        bytes32 operation = keccak256(abi.encodePacked("ETHER", to, value, data, expiry, sequence));
        authorise(operation, expiry, sequence, signature);
        (bool paid, ) = to.call{value: value}(data);
        require(paid, "the call failed");
        emit Transacted(msg.sender, user, operation, to, value, data);
    }

    function sendMultiSigToken(
        address to,
        uint256 value,
        address token,
        uint256 expiry,
        uint256 sequence,
        bytes calldata signature
    ) external {
        bytes32 operation = keccak256(abi.encodePacked("ERC20", to, value, token, expiry, sequence));
        authorise(operation, expiry, sequence, signature);
        (bool paid, bytes memory answer) = token.call(
            abi.encodeWithSignature("transfer(address,uint256)", to, value)
        );
        require(paid && (answer.length == 0 || abi.decode(answer, (bool))), "the transfer failed");
    }

    function authorise(
        bytes32 operation,
        uint256 expiry,
        uint256 sequence,
        bytes calldata signature
    ) private {
        require(msg.sender == cosigner, "not a signer");
        require(block.timestamp <= expiry, "expired");
        require(!used[sequence], "the sequence id is used");
        address signer = ecrecover(
            operation,
            uint8(signature[64]),
            bytes32(signature[:32]),
            bytes32(signature[32:64])
        );
        require(signer == user, "the signature is wrong");
        used[sequence] = true;
    }
}

/// A receive address. It passes coin on to its wallet at once, and tokens when it is flushed.
contract Forwarder {
    event ForwarderDeposited(address from, uint256 value, bytes data);

    address private wallet;

    receive() external payable {
        (bool paid, ) = wallet.call{value: msg.value}("");
        require(paid, "the flush failed");
        emit ForwarderDeposited(msg.sender, msg.value, "");
    }

    function flushTokens(address token, uint256 value) external {
        (bool paid, ) = token.call(
            abi.encodeWithSignature("transfer(address,uint256)", wallet, value)
        );
        require(paid, "the flush failed");
    }
}
